// The stress command's own checks, shown to fail.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { Rig } from "../dist/rig.js";
import { growthOf } from "../src/growth.ts";
import { endingOf, gapsInMix, refusalOf } from "../src/hostile.ts";
import { LineChecker } from "../src/line-checker.ts";

function problemWith(...pieces) {
  const checker = new LineChecker(1, 3);
  for (const piece of pieces) checker.add(piece);
  return checker.problem;
}

test("lines pass in any order and any pieces", () => {
  expect(problemWith("3 ddd\n1", " b\n2 cc\n")).toBeUndefined();
});

test.each([
  ["missing", "1 b\n2 cc\n"],
  ["repeated", "1 b\n2 cc\n2 cc\n3 ddd\n"],
  ["torn", "1 b\n2 c3 ddd\nc\n"],
  ["unfinished", "1 b\n2 cc\n3 ddd"],
])("a line that is %s is a problem", (_, text) => {
  expect(problemWith(text)).toBeTypeOf("string");
});

describe("the leak check", () => {
  const RUNS_PER_INTERVAL = 12;
  function leaksIn(gauge, values) {
    const readings = values.map((value) => ({ [gauge]: value }));
    return growthOf(readings, RUNS_PER_INTERVAL)[0].leaks;
  }
  const steady = (perRun, intervals = 8) =>
    Array.from({ length: intervals + 1 }, (_, index) => 20_000 + index * RUNS_PER_INTERVAL * perRun);

  test.each([
    ["heapKiB", 10, 8],
    ["heapKiB", 2, 84],
    ["residentKiB", 128, 8],
    ["residentKiB", 40, 84],
    ["deviceKiB", 0.25, 8],
  ])("fails if %s grows by %d a run over %i intervals", (gauge, perRun, intervals) => {
    expect(leaksIn(gauge, steady(perRun, intervals))).toBe(true);
  });

  test("passes a stray reading, and sees a leak behind one", () => {
    expect(leaksIn("residentKiB", steady(0).with(-1, 90_000))).toBe(false);
    expect(leaksIn("residentKiB", steady(128).with(0, 90_000))).toBe(true);
  });

  test("lets no count grow, and no gauge go unread", () => {
    expect(leaksIn("descriptors", steady(0))).toBe(false);
    expect(leaksIn("descriptors", steady(0).with(-1, 20_001))).toBe(true);
    expect(leaksIn("heapKiB", steady(Number.NaN))).toBe(true);
  });
});

describe("the check of hostile programs", () => {
  const stack = "gpu: RangeError [ERR_OUT_OF_RANGE]: too far\n    at read (node:internal/buffer:88:9)\n";

  test.each([
    [{ process: { signalCode: "SIGSEGV" }, stderr: "" }, "the host crashed"],
    [{ process: {}, status: 125, stderr: stack }, "not foreseen"],
    [{ process: {}, status: 139, stderr: "" }, "without a word"],
  ])("fails on %j", (child, complaint) => {
    expect(() => endingOf({ ...child, error: (text) => new Error(text) })).toThrow(complaint);
  });

  test.each([
    [[{ name: "RangeError", code: "ERR_OUT_OF_RANGE" }], "RangeError is not one of our errors"],
    [
      [{ name: "LoaderError", code: "BAD_IMAGE" }, { name: "RangeError" }],
      "RangeError is not one of our errors",
    ],
    [[{ name: "LoaderError", code: "BAD_ARGUMENT" }], "BAD_ARGUMENT is no answer"],
    [[{ name: "CodeObjectError", code: "CORRUPT" }], "CORRUPT is no answer"],
  ])("fails on the errors %j", (errors, complaint) => {
    expect(() => refusalOf(errors)).toThrow(complaint);
  });

  test.each([
    [["refused with PROTOCOL", "faulted"], []],
    [["refused with BAD_IMAGE", "refused with PROTOCOL"], ["every run was refused"]],
    [["refused only once"], ["no run was refused with a code", "every run was refused"]],
    [["timed out"], ["no run was refused with a code"]],
  ])("of the endings %j it says %j", (endings, gaps) => {
    expect(gapsInMix(endings)).toEqual(gaps);
  });

  test("fails when the command is really given a mistyped flag", async () => {
    const folder = mkdtempSync(join(tmpdir(), "gpu-stress-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    using rig = new Rig({ device: "emulator" }, { patience: 50, limit: 50 }, folder);
    const child = rig.load(["--sandbx", "box", "image"]);
    await child.ended();
    expect(() => endingOf(child)).toThrow("the command line was refused");
  });
});
