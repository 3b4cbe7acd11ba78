// The stress command's own checks, shown to fail.
import { expect, test } from "vitest";
import { endingOf } from "../src/hostile.ts";
import { LineChecker } from "../src/line-checker.ts";
import { growthBetween } from "../src/scenarios/runs.ts";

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

test("only memory may grow, and only a little", () => {
  const before = { residentKiB: 1000, threads: 4 };
  expect(growthBetween(before, { residentKiB: 2000, threads: 4 })).toEqual([]);
  expect(growthBetween(before, { residentKiB: 100_000, threads: 5 })).toHaveLength(2);
});

test.each([
  [{ process: { signalCode: "SIGSEGV" }, stderr: "" }, "the host crashed"],
  [{ process: {}, status: 125, stderr: "gpu: TypeError: x is undefined" }, "not foreseen"],
  [{ process: {}, status: 139, stderr: "" }, "without a word"],
])("a hostile program must be ended in good order: %j", (child, complaint) => {
  expect(() => endingOf({ ...child, error: (text) => new Error(text) })).toThrow(complaint);
});
