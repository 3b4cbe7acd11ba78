import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findTests, shard } from "@gpu/testing";
import { imagePath } from "@gpu-tooling/device-client";
import { expect, test } from "vitest";
import { scratch } from "./scratch.ts";

const image = readFileSync(imagePath("empty"));
const manifest = (...tests) => JSON.stringify({ tests });

test("a manifest's paths are relative to its own folder", async () => {
  const full = { name: "n", flags: ["-threads=2"], args: [""], env: { A: "1" }, status: 3, timeout: 0.5 };
  const folder = scratch({ "sub/m.json": manifest({ image: "a" }, { ...full, image: "../b", cwd: "data" }) });
  expect(await findTests([join(folder, "sub/m.json")])).toEqual([
    { name: "a", image: join(folder, "sub/a"), cwd: join(folder, "sub") },
    { ...full, image: join(folder, "b"), cwd: join(folder, "sub/data") },
  ]);
});

test.each(["utf8", "utf16le"])("a manifest may be %s with a byte order mark", async (encoding) => {
  const folder = scratch({
    "gpu-tests.json": Buffer.from(`\ufeff${manifest({ image: "é" })}\r\n`, encoding),
  });
  expect(await findTests([folder])).toMatchObject([{ name: "é" }]);
});

test.each([
  ["{", /m\.json: .*JSON/],
  ["[]", /an object with a list "tests"/],
  [manifest(), /there are no tests/],
  [manifest("a"), /test 1: it must be an object/],
  [manifest({ image: "a" }, {}), /test 2: "image" is missing/],
  [manifest({ image: "a", arg: [] }), /"arg" is not a field\. They are name, image/],
  [manifest({ image: "a", args: [1] }), /"args" must be a list of strings/],
  [manifest({ image: "a", status: 256 }), /"status" must be/],
  [manifest({ image: "a", timeout: 0 }), /"timeout" must be/],
  [manifest({ image: "a", flags: ["--thread", "2"] }), /--thread is not a flag of a test/],
  [manifest({ image: "a", flags: ["--blocks", "x"] }), /--blocks needs a positive whole number/],
  [manifest({ image: "a" }, { image: "a" }), /test 2: "a" is taken/],
])("the manifest %s is refused", async (text, message) => {
  await expect(findTests([join(scratch({ "m.json": text }), "m.json")])).rejects.toThrow(message);
});

test("a folder stands for the executables and manifests below it, damaged ones too, each once", async () => {
  const folder = scratch({
    b: image,
    "a/cut short": image.subarray(0, 100),
    "a/notes.txt": "text",
    "a/package.json": "{}",
    ".hidden/c": image,
    "listed/gpu-tests.json": manifest({ image: "x" }),
    "listed/unlisted": image,
  });
  const tests = await findTests([folder, join(folder, "b")]);
  expect(tests.map(({ name }) => name)).toEqual([join(folder, "a/cut short"), join(folder, "b"), "x"]);
});

test("the names in several manifests are kept apart", async () => {
  const folder = scratch({
    "a/gpu-tests.json": manifest({ image: "x" }),
    "b/gpu-tests.json": manifest({ image: "x" }),
  });
  expect((await findTests([folder])).map(({ name }) => name)).toEqual([`${folder}/a: x`, `${folder}/b: x`]);
});

test("a path with no tests is an error, and not a pass", async () => {
  const folder = scratch({ "notes.txt": "" });
  await expect(findTests([folder])).rejects.toMatchObject({ code: "NO_TESTS" });
  await expect(findTests([join(folder, "typo")])).rejects.toThrow(/typo: no such file/);
});

test("shards hold every test once", () => {
  const tests = [..."abcde"];
  expect([1, 2, 3].map((index) => shard(tests, index, 3).join(""))).toEqual(["ad", "be", "c"]);
  for (const index of [0, 4]) expect(() => shard(tests, index, 3)).toThrow(/there is no shard/);
});
