/** Random programs have no race and no divergent barrier, and are caught once a barrier that they need is removed. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Checker } from "@gpu/check";
import { Machine } from "@gpu/emulator";
import { findClang } from "@gpu/toolchain";
import { afterAll, expect, test } from "vitest";
import { finish } from "../../../packages/emulator/test/kernels.ts";
import { caseOf, describeCase } from "../src/cases.ts";
import { buildForGpu, launchProgram, writeProgram } from "../src/check.ts";
import { lanesProgram } from "../src/lanes.ts";

const [FIRST, COUNT] = (process.env.GPU_RACE_SEEDS ?? "15,6").split(",").map(Number);
const BARRIER = "barrier();";
/** How many needed barriers are missed, by seed. docs/internals/race-detection.md says why. */
const UNSEEN = { 6: 1, 18: 1, 28: 1, 32: 2, 36: 1, 54: 1 };
const SCHEDULES = [1, 2, 3, 4];

const folder = mkdtempSync(join(tmpdir(), "gpu-races-"));
afterAll(() => rmSync(folder, { recursive: true }));

/** Release 19 has no gfx9-4-generic, and miscompiles seed 14, as `slice` says. A block of one wave needs no barrier. */
function suits({ seed, generator, arch, waveSize }) {
  const { source, threads } = lanesProgram(seed);
  const isBuildable = generator === "lanes" && arch !== "gfx9-4-generic" && seed !== 14;
  return isBuildable && threads > waveSize && source.includes(BARRIER);
}

const cases = [];
for (let seed = FIRST; cases.length < COUNT; seed++) if (suits(caseOf(seed))) cases.push(caseOf(seed));

function resultsOf(bytes, program, seed, options) {
  using machine = new Machine(options);
  const { dispatch, out, size } = launchProgram(machine, bytes, program, seed);
  expect(finish(dispatch)).toBe("finished");
  return Buffer.from(machine.memory.view(out, size)).toString("base64");
}

async function findingsOf(bytes, program, seed) {
  const checker = new Checker({ check: "races,barriers" });
  resultsOf(bytes, program, seed, { createProbes: checker.createProbes });
  return (await checker.takeResults()).findings.map(({ message }) => message);
}

const tally = { removed: 0, needed: 0, caught: 0 };

test.for(cases.map((each) => [describeCase(each), each]))("%s", async ([, testCase]) => {
  const { seed } = testCase;
  const program = await writeProgram(testCase, folder);
  const path = join(folder, "program.c");
  const source = readFileSync(path, "utf8");
  const build = async () => readFileSync(await buildForGpu(testCase, findClang(19), folder));
  expect(await findingsOf(await build(), program, seed)).toEqual([]);

  const missed = [];
  for (const { index } of source.matchAll(/barrier\(\);/g)) {
    writeFileSync(path, source.slice(0, index) + source.slice(index + BARRIER.length));
    const mutant = await build();
    // The checks have no say in this: a barrier is needed if the results come to depend on the schedule.
    const isNeeded =
      new Set(SCHEDULES.map((each) => resultsOf(mutant, program, seed, { seed: each }))).size > 1;
    const isCaught = (await findingsOf(mutant, program, seed)).length > 0;
    if (isNeeded && !isCaught) missed.push(index);
    tally.removed++;
    tally.needed += Number(isNeeded);
    tally.caught += Number(isCaught);
  }
  expect(missed, "the offsets in the source of the barriers that were missed").toHaveLength(
    UNSEEN[seed] ?? 0,
  );
});

test("some of the barriers were needed", async ({ annotate }) => {
  await annotate(JSON.stringify(tally));
  expect(tally.needed).toBeGreaterThan(0);
});
