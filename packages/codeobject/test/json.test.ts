import { describe, expect, test } from "vitest";
import { looksLikeJson, parseJson } from "../src/json.ts";
import { thrownBy } from "./support.ts";

const value = { args: ["café 🙂", "// no comment", "/* nor this */", "a,]", "\ufffd"] };
const plain = JSON.stringify(value, null, "\t").replaceAll("\n", "\r\n");
const edited = `// for CI\n${plain.replace(/\]\s*\}$/, ", ], /* end */ }")}\n// no newline`;

const ENCODINGS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-16LE": (text) => Buffer.from(text, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(text, "utf16le").swap16(),
};

describe.each(Object.entries(ENCODINGS))("in %s", (name, encode) => {
  test.each([
    ["plain JSON", plain],
    ["a byte order mark", `\ufeff${plain}`],
    ["comments and trailing commas", edited],
    ["all of these", `\ufeff${edited}`],
  ])("reads %s", (_, text) => {
    expect(looksLikeJson(encode(text))).toBe(true);
    expect(parseJson(encode(text))).toEqual(value);
  });

  test("recognises JSON that is cut within a character, and refuses to read it", () => {
    const cut = encode('["é').subarray(0, -1);
    expect(looksLikeJson(cut)).toBe(true);
    expect(thrownBy(() => parseJson(cut)).message).toContain(`is not valid ${name} text`);
  });
});

test.each([
  ["Windows-1252", Buffer.from('["café"]', "latin1"), "is not valid UTF-8 text; save it as UTF-8"],
  ["half of a surrogate pair", Buffer.from('["\ud83d"]', "utf16le"), "is not valid UTF-16LE text"],
  ["an empty file", Buffer.alloc(0), "is not valid JSON"],
  ["a missing comma", Buffer.from("/* one\ntwo */\n[1 2]"), "is not valid JSON in line 3"],
])("refuses %s", (_, bytes, message) => {
  const error = thrownBy(() => parseJson(bytes));
  expect(error).toMatchObject({ name: "CodeObjectError", code: "CORRUPT" });
  expect(error.message).toContain(message);
});

test("does not take a binary for JSON", () => {
  expect(looksLikeJson(Buffer.from("\x7fELF\x02\x01"))).toBe(false);
});
