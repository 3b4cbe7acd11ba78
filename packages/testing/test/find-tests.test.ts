import { chmodSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findTests, runTests, shard } from "@gpu/testing";
import { parseLaunchFlags } from "@gpu/testing/flags";
import { imagePath } from "@gpu-tooling/device-client";
import { expect, test, vi } from "vitest";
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

test("a manifest may be big-endian, with comments and trailing commas", async () => {
  const text = '\ufeff{ // All of them.\r\n "tests": [{ "image": "é", },] }';
  const folder = scratch({ "gpu-tests.json": Buffer.from(text, "utf16le").swap16() });
  expect(await findTests([folder])).toMatchObject([{ name: "é" }]);
});

test("an unknown key gets a notice, and the manifest still opens", async () => {
  const onNotice = vi.fn();
  const folder = scratch({ "gpu-tests.json": '{ "$schema": "s", "test": [], "tests": [{ "image": "a" }] }' });
  expect(await findTests([folder], { onNotice })).toHaveLength(1);
  expect(onNotice.mock.calls).toEqual([[expect.stringContaining('"test" is ignored')]]);
});

test("launch flags take every spelling of a size and a count", () => {
  const line = "-threads=0x40 --stack-size 1.5K --heap-size 1T --shared-bytes 4096B --seed 0 --kernel k";
  expect(parseLaunchFlags(line.split(" "))).toEqual({
    threads: [64, 1, 1],
    blocks: [1, 1, 1],
    stackSize: 1536,
    heapSize: 2 ** 40,
    sharedBytes: 4096,
    seed: 0,
    kernels: ["k"],
  });
  expect(parseLaunchFlags(["--stack-size", "0", "--heap-size", "1gib"])).toMatchObject({
    stackSize: 0,
    heapSize: 2 ** 30,
  });
});

test.each([
  [Buffer.from(manifest({ image: "café" }), "latin1"), /not valid UTF-8/],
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
  [manifest({ image: "a", flags: ["--blocks", "x"] }), /--blocks takes a whole number/],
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

test("links are followed, and each folder is searched once, by its own name", async () => {
  const outer = scratch({ "suite/real/a": image, "other/b": image });
  const folder = join(outer, "suite");
  const links = { again: "real", linked: "../other", dangling: "nowhere", loop: "loop", up: ".." };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, name));
  const notices = [];
  const tests = await findTests([folder], { onNotice: (notice) => notices.push(notice) });
  expect(tests.map(({ name }) => name)).toEqual([`${folder}/real/a`, `${folder}/linked/b`]);
  expect(notices.map((notice) => /(\w+) is skipped/.exec(notice)[1])).toEqual(["dangling", "loop", "up"]);
});

test("executables that are cut to nothing, or have names that are not UTF-8, are errors", async () => {
  const folder = scratch({ empty: "", stamp: "", stub: image.subarray(0, 10) });
  chmodSync(join(folder, "empty"), 0o755);
  mkdirSync(Buffer.from(`${folder}/z\xe9`, "latin1"));
  writeFileSync(Buffer.from(`${folder}/z\xe9/a`, "latin1"), image);
  const { results } = await runTests(await findTests([folder]), { device: "emulator", jobs: 1 });
  expect(results.map(({ verdict, message }) => `${verdict}: ${message}`)).toEqual([
    expect.stringMatching(/^error: .*is empty/),
    expect.stringMatching(/^error: .*truncated/),
    "error: its path is not UTF-8; rename it",
  ]);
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
