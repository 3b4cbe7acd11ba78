// The emulator's cache of translations, across processes.

import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { imagePath } from "@gpu-tooling/device-client";
import { expect, onTestFinished, test } from "vitest";
import { BIN } from "./binaries.ts";

const HELLO = { stdout: "Hello, world, from thread 0 of block 0\n", stderr: "" };

function newCache() {
  const folder = mkdtempSync(join(tmpdir(), "gpu-translations-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const entries = () =>
    readdirSync(folder, { recursive: true })
      .map((name) => join(folder, name))
      .filter((path) => statSync(path).isFile());
  return { folder, entries };
}

const hello = (GPU_CACHE_DIR, ...flags) =>
  promisify(execFile)(process.execPath, [BIN, "--device=emulator", ...flags, imagePath("hello")], {
    env: { ...process.env, GPU_CACHE_DIR },
  });

test("a second run has nothing to translate, and a damaged entry is replaced", async () => {
  const { folder, entries } = newCache();
  expect(await hello(folder)).toEqual(HELLO);
  const [entry] = entries();
  const { ino } = statSync(entry);
  const saved = readFileSync(entry);

  // A run that translates anything replaces the file.
  expect(await hello(folder)).toEqual(HELLO);
  expect(statSync(entry).ino).toBe(ino);

  writeFileSync(entry, saved.subarray(0, -100));
  expect(await hello(folder)).toEqual(HELLO);
  expect(readFileSync(entry).equals(saved)).toBe(true);
});

test("a seeded run is the same with a cache that other runs filled, and with one that cannot be written", async () => {
  const { folder, entries } = newCache();
  const seeded = (cache, seed, threads) =>
    hello(cache, `--seed=${seed}`, "--blocks=6", `--threads=${threads}`);
  await seeded(folder, 1, 2);
  const [warm, other] = [await seeded(folder, 2, 40), await seeded(folder, 3, 40)];
  const insideAFile = join(entries()[0], "cache");
  expect(await seeded(insideAFile, 2, 40)).toEqual(warm);
  expect(other).not.toEqual(warm);
});

test("processes that start together leave one whole entry", async () => {
  const { folder, entries } = newCache();
  expect(await Promise.all(Array.from({ length: 4 }, () => hello(folder)))).toEqual(Array(4).fill(HELLO));
  const inodes = () => entries().map((path) => statSync(path).ino);
  const before = inodes();
  await hello(folder);
  expect([before.length, inodes()]).toEqual([1, before]);
});
