import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findClang } from "@gpu/toolchain";
import { afterAll, expect, test } from "vitest";
import { caseOf, check, describeCase } from "../src/index.ts";

const folder = mkdtempSync(join(tmpdir(), "gpu-differential-"));
afterAll(() => rmSync(folder, { recursive: true }));

// Release 19 has no gfx9-4-generic. It also miscompiles seed 14's 16-bit compare-and-swap: after a divergent loop it
// reads every lane's success from VCC, which the last round has cleared for the lanes that left sooner.
const cases = Array.from({ length: 39 }, (_, index) => caseOf(index + 1)).filter(
  ({ arch, seed }) => arch !== "gfx9-4-generic" && seed !== 14,
);

test.for(cases.map((testCase) => [describeCase(testCase), testCase]))("%s", async ([, testCase]) => {
  expect(await check(testCase, findClang(19), folder)).toEqual({ kind: "agrees" });
});
