import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { fixture, gpu, scratchFile, write } from "./binaries.ts";

const [GENERIC, EXACT] = ["zstd-v3.hipfb.1.gfx11-generic.hsaco", "zstd-v3.hipfb.2.gfx1100.hsaco"];

test("writes each image, decompressed, and prints its path", () => {
  const folder = scratchFile("new/folder");
  const { stdout } = gpu(["extract", "zstd-v3.hipfb", "-o", folder]);
  expect(stdout).toBe(`${join(folder, GENERIC)}\n${join(folder, EXACT)}\n`);
  expect(readFileSync(join(folder, EXACT))).toEqual(fixture("gfx1100.hsaco"));
});

test("PTX comes out as text, and a filter leaves the numbers alone", () => {
  const folder = scratchFile("out");
  gpu(["extract", "lz4.fatbin", "--target", "sm_75", "-o", folder]);
  expect(readdirSync(folder)).toEqual(["lz4.fatbin.2.sm_75.ptx"]);
  expect(readFileSync(join(folder, "lz4.fatbin.2.sm_75.ptx"), "utf8")).toMatch(/\.version[^\0]+$/);
});

test("names from the file stay inside the folder, and do not collide", () => {
  const hostile = { arch: "../../\x1b/escape", image: fixture("gfx1100.bc") };
  const file = write.archive([["../../a.o/", write.offloadBinary([hostile, hostile], 2)]]);
  const folder = scratchFile("a/b");
  expect(gpu(["extract", "-", "-o", folder], file).status).toBe(0);
  expect(readdirSync(dirname(dirname(folder)), { recursive: true })).toEqual([
    "a",
    "a/b",
    expect.stringMatching(/^a\/b\/stdin\.1\.[\w.]+\.bc$/),
    expect.stringMatching(/^a\/b\/stdin\.2\.[\w.]+\.bc$/),
  ]);
});

test("overwrites nothing unasked, and never writes through a link", () => {
  const precious = scratchFile("precious", "keep");
  const folder = scratchFile("out");
  mkdirSync(folder);
  symlinkSync(precious, join(folder, EXACT));

  const args = ["extract", "zstd-v3.hipfb", "-o", folder];
  expect(gpu(args)).toMatchObject({ status: 125, stderr: expect.stringContaining("--force") });
  expect(readdirSync(folder)).toEqual([EXACT]);
  expect(gpu([...args, "--force"]).status).toBe(0);
  expect(readFileSync(join(folder, EXACT))).toEqual(fixture("gfx1100.hsaco"));
  expect(readFileSync(precious, "utf8")).toBe("keep");
});

test.each([
  ["neither padding nor another container", write.join(fixture("zstd-v3.hipfb"), "junk")],
  ["no GPU code found", write.elf({})],
  [
    "not extracted: the section's contents were removed",
    write.elf({ ".hip_fatbin": { data: write.zeros(8), type: 8 } }),
  ],
])("writes nothing and says: %s", (message, file) => {
  const folder = scratchFile("out");
  expect(gpu(["extract", "-", "-o", folder], file)).toMatchObject({
    status: 125,
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(folder)).toBe(false);
});
