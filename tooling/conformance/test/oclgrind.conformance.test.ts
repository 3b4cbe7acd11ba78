/** Oclgrind's own tests get the verdicts that it expects, or are exceptions for a stated reason. */
import { describe, expect, test } from "vitest";
import { oclgrindTests, runOclgrindTest } from "../src/oclgrind/index.ts";

/** For each of Oclgrind's folders: how many tests it has, and how they are built and checked. */
const GROUPS = {
  "data-race": [13, { check: "races,barriers" }],
  atomics: [13, { check: "races,barriers" }],
  memcheck: [11, { check: "bounds", checkBounds: true }],
  barrier: [2, { check: "barriers" }],
};

/** These race only between the lanes of one wave, which `strict-races` reports and `races` does not. */
const IN_ONE_WAVE = [
  "data-race/global_read_write_race",
  "data-race/local_read_write_race",
  "atomics/atomic_cmpxchg_read_race",
  "atomics/atomic_cmpxchg_write_race",
  "atomics/atomic_race_after",
];

const FENCES_ALL =
  "ROCm's barrier() fences all memory, whichever the source names, so the machine code has no race";

const NO_BUFFER_FLAGS = "only OpenCL's host API knows that a buffer is read-only or write-only";

/** These get the opposite of Oclgrind's verdict. */
const EXCEPTIONS = {
  "data-race/global_only_fence": FENCES_ALL,
  "data-race/local_only_fence": FENCES_ALL,
  "data-race/intragroup_hidden_race": FENCES_ALL,
  "memcheck/read_write_only_memory": NO_BUFFER_FLAGS,
  "memcheck/write_read_only_memory": NO_BUFFER_FLAGS,
  "atomics/atomic_race_before":
    "the compiler has one lane make the whole wave's update, and it is the one that stored",
  "barrier/barrier_divergence":
    "the thread that skips the barrier reaches no other, as after an early return",
};

for (const [group, [count, options]] of Object.entries(GROUPS)) {
  const tests = await oclgrindTests(group);
  describe(group, () => {
    test(`has ${count} tests`, () => expect(tests).toHaveLength(count));

    for (const each of tests) {
      const { name, expectsError } = each;
      test(name in EXCEPTIONS ? `${name} differs: ${EXCEPTIONS[name]}` : name, async () => {
        const check = IN_ONE_WAVE.includes(name) ? "strict-races" : options.check;
        const found = await runOclgrindTest(each, { ...options, check });
        expect(found.length > 0, `it found [${found}]`).toBe(expectsError !== name in EXCEPTIONS);
      });
    }
  });
}

// Oclgrind reports a value that was never written as soon as it is stored to global memory. Here that is only a copy,
// so those tests are silent until a second kernel branches on what they stored. Optimisation would delete their reads.
const unwritten = await oclgrindTests("uninitialized");
describe("uninitialized", () => {
  const options = { check: "uninitialised", flags: ["-O0"] };
  const USES_IT_ITSELF = "uninitialized/uninitialized_address";

  test("has 14 tests", () => expect(unwritten).toHaveLength(14));

  test("the second kernel is silent where all of the output was written", async () => {
    const whole = unwritten.find(({ name }) => name.endsWith("private_array_initializer_list"));
    expect(await runOclgrindTest(whole, { ...options, usesOutput: true })).toEqual([]);
  });

  test.each(unwritten)("$name", async (each) => {
    const alone = await runOclgrindTest(each, options);
    expect(alone).toEqual(each.name === USES_IT_ITSELF ? Array(2).fill("uninitialised-value") : []);
    if (each.expectsError)
      expect(await runOclgrindTest(each, { ...options, usesOutput: true })).toContain("uninitialised-value");
  });
});
