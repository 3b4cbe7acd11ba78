/** The list of instruction tests. Each names the operations that it is the test of, and runs wherever they differ. */
import { expect, test } from "vitest";
import { TRAITS } from "../../src/isa/traits.ts";
import { lookUp } from "./assembler.ts";
import { onTarget } from "./rig.ts";
import { PROCESSORS } from "./runner.ts";

const checks = [];

/**
 * Adds the test of an operation or a mnemonic, or of several. `body` is given the generation, which is one that has
 * them all and is among `on`. A test that would hang or upset a real GPU, or that is of the emulator's own choices, is
 * `emulatorOnly`.
 */
export function testOf(names, title, body, { on, emulatorOnly = false } = {}) {
  const all = [names].flat();
  const generations = (on ?? Object.keys(PROCESSORS)).filter((generation) =>
    all.every((name) => lookUp(generation, name)),
  );
  checks.push({
    names: all,
    title: `${all.join(", ")} ${title}`.trim(),
    body,
    generations,
    on,
    emulatorOnly,
  });
}

/**
 * Generations that give the same text are alike in this operation. Arithmetic depends only on its opcode's row, but
 * everything else can depend on the generation's traits.
 */
export function variety(generation, name) {
  const { operation, mnemonic, operands, form } = lookUp(generation, name);
  const isArithmetic = operation.kind === "scalar" || operation.kind === "lane";
  const traits = isArithmetic ? "" : Object.values(TRAITS).indexOf(TRAITS[generation]);
  return `${operation.name} ${JSON.stringify([mnemonic, operands, form])} ${traits}`;
}

/** A test that names its generations means to compare them, so it runs on each. */
function distinct({ names, generations, on }) {
  if (on) return generations;
  const varieties = generations.map((generation) => names.map((name) => variety(generation, name)).join());
  return generations.filter((_, index) => varieties.indexOf(varieties[index]) === index);
}

export const testedVarieties = () =>
  new Set(
    checks.flatMap(({ names, generations }) =>
      generations.flatMap((generation) => names.map((name) => variety(generation, name))),
    ),
  );

export const testsThatNeverRun = () =>
  checks.filter(({ generations }) => generations.length === 0).map(({ title }) => title);

/** Declares the tests to vitest. A runner for one GPU gets every test that its generation has. */
export function runChecks(runner, titles = /./) {
  for (const check of checks) {
    const { names, title, body, generations, emulatorOnly } = check;
    if ((emulatorOnly && runner.isGpu) || !titles.test(title)) continue;
    const chosen = runner.isGpu ? generations.filter((each) => each in runner.processors) : distinct(check);
    for (const generation of chosen) {
      test(`${title} (${generation})`, () => {
        const operations = onTarget(runner, generation, () => body(generation));
        const untried = names.filter((name) => !operations.has(lookUp(generation, name).operation));
        expect(untried, "operations that the test names, but did not run").toEqual([]);
      });
    }
  }
}
