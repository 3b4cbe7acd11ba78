/** Holds the instruction table, the meanings and the tests to each other. */
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { allOperations } from "../../src/isa/operation.ts";
import { atomicUpdates } from "../../src/semantics/index.ts";
import { kindsOfMeaning } from "../../src/translate/instructions/index.ts";
import "./all.ts";
import { catalog } from "./assembler.ts";
import { testedVarieties, testsThatNeverRun, variety } from "./checks.ts";
import { PROCESSORS } from "./runner.ts";

/** The kinds of all that gives an operation a meaning, whether that is a function or its own row. */
function meaningsOf({ name, kind, borrows, memory, waits, fence, matrix }) {
  const isStated = {
    memory: memory && (!memory.update || atomicUpdates.count(memory.update) === 1),
    wave: matrix,
    wait: waits,
    fence,
  };
  return [
    ...kindsOfMeaning(name),
    ...(borrows ? kindsOfMeaning(borrows).map(() => kind) : []),
    ...Object.keys(isStated).filter((stated) => isStated[stated]),
  ];
}

test("each row has one meaning, of its own kind, unless it is refused or does nothing", () => {
  const wrong = allOperations().flatMap((operation) => {
    const expected = ["refused", "hint", "illegal"].includes(operation.kind) ? [] : [operation.kind];
    const found = meaningsOf(operation);
    return found.join() === expected.join()
      ? []
      : [`${operation.name} is ${operation.kind}, and has [${found}]`];
  });
  expect(wrong, "if a meaning is new, run `npm run generate`").toEqual([]);
});

test.for(Object.keys(PROCESSORS))(
  "each operation of %s has a test there, or where it is alike",
  (generation) => {
    const tested = testedVarieties();
    const names = new Set(
      catalog(generation).flatMap(({ name, operation }) => (operation.refusal ? [] : [name])),
    );
    expect(names.size).toBeGreaterThan(500);
    expect([...names].filter((name) => !tested.has(variety(generation, name)))).toEqual([]);
  },
);

test("no test is of an instruction that no generation has", () => {
  expect(testsThatNeverRun()).toEqual([]);
});

test("the package reads no fact out of a mnemonic's spelling", () => {
  const source = new URL("../../src/", import.meta.url);
  const readsSpelling =
    /mnemonic(\.|\s*[!=]==)|operation\.name(\.|\s*[!=]==)|\.(test|exec)\((\w+\.)*(mnemonic|name)\)/;
  const files = readdirSync(source, { recursive: true }).filter((file) => file.endsWith(".ts"));
  expect(files.filter((file) => readsSpelling.test(readFileSync(new URL(file, source), "utf8")))).toEqual([]);
});
