/** Random programs give no finding about bounds, and are caught once an index is pushed past its end. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Checker } from "@gpu/check";
import { Machine } from "@gpu/emulator";
import { findClang } from "@gpu/toolchain";
import { expect, onTestFinished, test } from "vitest";
import { finish } from "../../../packages/emulator/test/kernels.ts";
import { caseOf, describeCase } from "../src/cases.ts";
import { buildForGpu, launchProgram, writeProgram } from "../src/check.ts";

const [FIRST, COUNT] = (process.env.GPU_BOUNDS_SEEDS ?? "1,6").split(",").map(Number);

/** Each makes the last thread write just past an end. `checkBounds` says whether that needs the compiler's help. */
const PUSHES = [
  { from: /(out\[id \* RESULTS \+ 9)\]/, to: "$1 + 1]", kind: "buffer-overflow", checkBounds: false },
  // The arrays through which a block's threads exchange values have 2 * THREADS + 3 elements.
  {
    from: /(t\d+(?:s|g\[block_id\(\)\])\[2 \* thread_id\(\) \+) 1\]/,
    to: "$1 5]",
    kind: "index-out-of-bounds",
    checkBounds: true,
  },
];

const cases = Array.from({ length: COUNT }, (_, index) => caseOf(FIRST + index)).filter(
  ({ arch }) => arch !== "gfx9-4-generic",
);
const caught = new Set();

test.each(cases.map((each) => [describeCase(each), each]))("%s", async (_, testCase) => {
  const folder = mkdtempSync(join(tmpdir(), "gpu-bounds-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const program = await writeProgram(testCase, folder);
  const source = readFileSync(join(folder, "program.c"), "utf8");

  async function kindsIn(text, checkBounds) {
    writeFileSync(join(folder, "program.c"), text);
    const bytes = readFileSync(await buildForGpu(testCase, findClang(19), folder, { checkBounds }));
    const checker = new Checker({ check: "bounds" });
    using machine = new Machine({ createProbes: checker.createProbes });
    expect(finish(launchProgram(machine, bytes, program, testCase.seed).dispatch)).toBe("finished");
    return (await checker.takeResults()).findings.map(({ kind }) => kind);
  }

  expect([await kindsIn(source, false), await kindsIn(source, true)]).toEqual([[], []]);
  for (const { from, to, kind, checkBounds } of PUSHES.filter((push) => push.from.test(source))) {
    expect(await kindsIn(source.replace(from, to), checkBounds)).toContain(kind);
    caught.add(kind);
  }
});

test("the seeds had an index of each kind to push", () => {
  expect([...caught].sort()).toEqual(PUSHES.map(({ kind }) => kind));
});
