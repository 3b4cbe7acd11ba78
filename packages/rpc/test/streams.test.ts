import { execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { MemoryFileSystem } from "../src/libc/index.ts";
import { diskFileSystem } from "../src/node/index.ts";
import { Program, STDIN, STDOUT } from "./program.ts";

const [SEEK_SET, SEEK_CUR, SEEK_END] = [0, 1, 2];

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "gpu-rpc-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

describe.each([
  ["disk", () => diskFileSystem({ cwd: scratch() })],
  ["memory", () => new MemoryFileSystem()],
])("files on %s", (_name, makeFiles) => {
  async function withFile(contents, mode) {
    const program = new Program({ files: makeFiles() });
    const writer = await program.fopen("f", "w");
    await program.fwrite(writer, contents);
    await program.fclose(writer);
    const contentsNow = async () => program.fread(await program.fopen("f", "r"), 1000);
    return { program, file: await program.fopen("f", mode), contentsNow };
  }

  test.each([
    ["r", 0, "abcd", 0, "abcd"],
    ["rb+", 0, "abcd", 2, "XYcd"],
    ["w", 0, "", 2, "XY"],
    ["w+b", 0, "", 2, "XY"],
    ["a", 4, "", 2, "abcdXY"],
    ["a+", 0, "abcd", 2, "abcdXY"],
  ])("mode %s", async (mode, position, read, written, after) => {
    const { program, file, contentsNow } = await withFile("abcd", mode);
    expect(await program.ftell(file)).toBe(position);
    expect(await program.fread(file, 9)).toBe(read);
    await program.fseek(file, 0, SEEK_SET);
    expect(await program.fwrite(file, "XY")).toBe(written);
    expect(await program.ferror(file)).toBe(!mode.includes("+"));
    expect(await contentsNow()).toBe(after);
  });

  test("fopen gives null where C does", async () => {
    const { program } = await withFile("", "r");
    for (const [path, mode] of [
      ["none", "r"],
      ["none", "r+"],
      ["f", "wx"],
      ["f", "q"],
      ["f", ""],
      ["", "w"],
    ]) {
      expect(await program.fopen(path, mode), `${path} ${mode}`).toBe(0n);
    }
  });

  test("the end flag is set by reading past the end, and stays until it is cleared", async () => {
    const { program, file } = await withFile("ab", "r");
    expect([await program.fread(file, 2), await program.feof(file)]).toEqual(["ab", false]);
    expect([await program.fread(file, 1), await program.feof(file)]).toEqual(["", true]);
    await program.fwrite(await program.fopen("f", "a"), "c");
    expect(await program.fread(file, 1)).toBe("");
    await program.ask("CLEARERR", file);
    expect(await program.fread(file, 1)).toBe("c");
  });

  test("ungetc moves the position back and clears the end flag; a seek drops it", async () => {
    const { program, file } = await withFile("abc", "r");
    await program.fread(file, 9);
    expect([await program.ungetc(file, 0x1ff), await program.ungetc(file, -1)]).toEqual([0xff, -1]);
    expect([await program.feof(file), await program.ftell(file)]).toEqual([false, 2]);
    expect(await program.fread(file, 1)).toBe("\xff");
    await program.ungetc(file, 65);
    await program.fseek(file, 0, SEEK_CUR);
    expect(await program.fread(file, 9)).toBe("c");
  });

  test("seeks that C refuses leave the position alone, and a gap reads as zeros", async () => {
    const { program, file, contentsNow } = await withFile("abcd", "r+");
    expect(await program.fseek(file, -1, SEEK_END)).toBe(0);
    for (const [offset, whence] of [
      [-1, SEEK_SET],
      [-9, SEEK_CUR],
      [0, 3],
      [0, -1],
    ]) {
      expect(await program.fseek(file, offset, whence)).toBe(-1);
    }
    expect(await program.ftell(file)).toBe(3);
    await program.fseek(file, 2, SEEK_END);
    await program.fwrite(file, "!");
    expect(await contentsNow()).toBe("abcd\0\0!");
  });

  test("ftell is right whatever the call before left in the slot", async () => {
    const lengths = Array.from({ length: 150 }, (_, length) => length);
    const { program, file } = await withFile(
      lengths.map((length) => `${"x".repeat(length)}\n`).join(""),
      "r",
    );
    let position = 0;
    for (const length of lengths) {
      await program.fwrite(STDOUT, "\0".repeat(56));
      expect(await program.ftell(file)).toBe(position);
      await program.fseek(file, 0, SEEK_CUR);
      expect(await program.fgets(file, 200)).toHaveLength(length + 1);
      position += length + 1;
      expect(await program.ftell(file)).toBe(position);
    }
  });

  test("fgets stops at a newline, at its size and at the end", async () => {
    const { program, file } = await withFile("one\r\ntwo\xe9", "r");
    const lines = [];
    for (const size of [1, 3, 99, 99, 99]) lines.push(await program.fgets(file, size));
    expect(lines).toEqual(["", "on", "e\r\n", "two\xe9", null]);
  });

  test("rename and remove take names that are not UTF-8", async () => {
    const { program } = await withFile("x", "r");
    expect([await program.tell("RENAME", "f", "\xff"), await program.tell("RENAME", "f", "g")]).toEqual([
      0, -1,
    ]);
    expect(await program.fopen("\xfe", "r")).toBe(0n);
    expect([await program.tell("REMOVE", "\xff"), await program.tell("REMOVE", "\xff")]).toEqual([0, -1]);
  });

  test("a handle that is closed or was never issued fails the call, and no more", async () => {
    const { program, file } = await withFile("x", "r+");
    expect(await program.fclose(file)).toBe(0);
    await program.fopen("f", "r+");
    for (const handle of [file, 0xdead0000n]) {
      expect([await program.fwrite(handle, "y"), await program.fread(handle, 1)]).toEqual([0, ""]);
      expect([
        await program.fclose(handle),
        await program.fflush(handle),
        await program.ftell(handle),
      ]).toEqual([-1, -1, -1]);
      expect(await program.printf([{ format: "z", args: [] }], { file: handle })).toEqual([-1]);
    }
    expect(program.libc.ending).toBeUndefined();
  });
});

test("a full disk shows in the write that meets it", async () => {
  const program = new Program({ files: diskFileSystem() });
  const full = await program.fopen("/dev/full", "w");
  expect([await program.fwrite(full, "x"), await program.ferror(full)]).toEqual([0, true]);
});

test("a named pipe waits for its writer, and other calls go on", async () => {
  const cwd = scratch();
  execFileSync("mkfifo", ["pipe"], { cwd });
  const program = new Program({ files: diskFileSystem({ cwd }) });
  const reading = program.fread(await program.fopen("pipe", "r"), 99);
  expect(await program.feof(STDIN)).toBe(false);
  await writeFile(join(cwd, "pipe"), "late");
  expect(await reading).toBe("late");
});

test("a root keeps every call inside it", async () => {
  const outer = scratch();
  const root = join(outer, "box");
  mkdirSync(join(root, "sub"), { recursive: true });
  mkdirSync(join(outer, "box2"));
  writeFileSync(join(outer, "secret"), "secret");
  writeFileSync(join(root, "mine"), "mine");
  const links = { file: "../secret", up: "..", dangling: "../new", loop: "loop", inside: "sub/../mine" };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
  const program = new Program({ files: diskFileSystem({ root }) });

  const escapes = [
    "../secret",
    join(outer, "secret"),
    "file",
    "up/secret",
    "sub/../../secret",
    "dangling",
    "../box2/x",
    "loop",
    "..",
    "/",
  ];
  for (const path of escapes) expect(await program.fopen(path, "a+"), path).toBe(0n);
  for (const path of ["../secret", "up/secret", "up/box2/", ".", "../box/"]) {
    expect([await program.tell("REMOVE", path), await program.tell("RENAME", path, "got")], path).toEqual([
      -1, -1,
    ]);
  }
  expect(await program.tell("RENAME", "mine", "up/out")).toBe(-1);
  for (const path of ["mine", "inside", "up/box/mine", join(root, "mine")]) {
    expect(await program.fread(await program.fopen(path, "r"), 9), path).toBe("mine");
  }
  expect(await program.tell("REMOVE", "file")).toBe(0);
  expect(readdirSync(outer).sort()).toEqual(["box", "box2", "secret"]);
  expect(readFileSync(join(outer, "secret"), "utf8")).toBe("secret");
});
