// Committed images through the whole command, on the emulator.

import { spawnSync } from "node:child_process";
import { dialects, expectedTour, imagePath, runTour } from "@gpu-tooling/device-client";
import { describe, expect, test } from "vitest";
import { BIN, gpu, scratchFile } from "./binaries.ts";

const onEmulator = [process.execPath, BIN, "--device", "emulator"];
const load = (flags, image, args = [], input = "") =>
  gpu(["--device", "emulator", ...flags, imagePath(image), ...args], input);

test.each(dialects)("the tour of everything that a loader provides, in dialect %i", (dialect) => {
  expect(runTour(onEmulator, imagePath(`tour-${dialect}`))).toEqual(expectedTour(dialect));
});

test("a wave64 image runs on the wave32 device", () => {
  expect(runTour(onEmulator, imagePath("tour-wave64"))).toEqual(expectedTour(22));
});

describe("the examples", () => {
  test("every thread says hello", () => {
    const { stdout, stderr, status } = load(["--blocks", "2", "--threads", "33"], "hello", ["GPU"]);
    const lines = Array.from(
      { length: 66 },
      (_, id) => `Hello, GPU, from thread ${id % 33} of block ${Math.floor(id / 33)}`,
    );
    expect(stdout.trimEnd().split("\n").sort()).toEqual(lines.sort());
    expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
  });

  test("words are counted from stdin or a file", () => {
    const text = "one  two\tthree\r\n".repeat(1000);
    const expected = { stdout: "1000 lines, 3000 words, 16000 bytes\n", status: 0 };
    expect(load([], "word-count", [], text)).toMatchObject(expected);
    expect(load([], "word-count", [scratchFile("a file", text)])).toMatchObject(expected);
    expect(load([], "word-count", ["missing"])).toMatchObject({ stderr: "cannot open missing\n", status: 1 });
  });

  test("the demo draws the set, the same on any grid, with no colour in a pipe", () => {
    const picture = (...flags) => {
      const { stdout, stderr, status } = gpu(["demo", ...flags]);
      expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
      return stdout.split("\n").slice(0, 24);
    };
    const rows = picture();
    // On the real axis, the set runs from -2 to 1/4. A column is 1/24 wide, and 0 is at column 54.
    expect([rows[12].indexOf("@"), rows[12].lastIndexOf("@")]).toEqual([54 - 48, 54 + 6]);
    expect(rows.slice(13)).toEqual(rows.slice(1, 12).reverse());
    expect(rows.join("")).toMatch(/^[ -~]{1872}$/);
    expect(picture("--blocks", "3", "--threads", "50")).toEqual(rows);
  });
});

describe("how a program ends", () => {
  const grid = ["--blocks", "2", "--threads", "3"];
  const place = (name) =>
    `in kernel _start, at ${name}\\+0x[\\da-f]+.*block \\(1, 0, 0\\), thread \\(2, 0, 0\\)`;

  test.each([
    ["return 259", 3, "^$"],
    ["exit 9", 9, "^$"],
    ["abort", 134, "abort"],
    ["trap", 132, `trap.*${place("main")}`],
    ["bad-address", 139, `write of 4 bytes at 0xdead0000.*${place("store_to")}`],
    ["use-after-free", 139, `use after free.*${place("store_to")}`],
    ["recurse 1000", 139, "stack overflow.*at recurse\\+.*--stack-size"],
  ])("%s gives status %i, after its output", (line, status, message) => {
    const args = line.split(" ");
    expect(load(grid, "endings", args)).toMatchObject({
      status,
      stdout: `run 1: ${args[0]}\n`,
      stderr: expect.stringMatching(new RegExp(message, "s")),
    });
  });

  test("--stack-size cures a stack overflow", () => {
    expect(load(["--stack-size", "512K"], "endings", ["recurse", "1000"])).toMatchObject({
      status: 0,
      stderr: "",
    });
  });

  test("an overflow of the largest stack is not met with advice to raise it", () => {
    expect(load(["--stack-size", "1M"], "endings", ["recurse", "100000"])).toMatchObject({
      status: 139,
      stderr: expect.stringContaining("--stack-size allows no more"),
    });
  });

  test("a timeout says where the waves are", () => {
    expect(load([...grid, "--timeout", "4"], "endings", ["loop"])).toMatchObject({
      status: 124,
      stdout: "run 1: loop\n",
      stderr: expect.stringMatching(/timed out.*_start at spin_forever\+/s),
    });
  });

  test("a closed pipe ends an endless output quietly", () => {
    const script = '{ "$@"; echo "status $?" >&2; } | head -n 2';
    const command = [...onEmulator, imagePath("endings"), "flood", "-1"];
    expect(spawnSync("sh", ["-c", script, "sh", ...command], { encoding: "utf8" })).toMatchObject({
      stdout: "run 1: flood\nline 0 of a long output\n",
      stderr: "status 141\n",
    });
  });
});
