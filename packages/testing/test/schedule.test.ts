import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { schedule } from "../src/schedule.ts";

/** Runs the tests whose names start with one of `letters`. */
function runner(name, letters) {
  return {
    name,
    kind: letters,
    stop: vi.fn(async () => {}),
    async run({ name: testName }) {
      await sleep(1);
      return letters.includes(testName[0])
        ? { status: 0 }
        : { status: 125, problem: "refused", message: `not for ${name}` };
    },
  };
}

const named = (...names) => names.map((name) => ({ name, image: name }));

test("GPUs of one kind share the work", async () => {
  const { results } = await schedule(
    named("a1", "a2", "a3", "a4"),
    [[runner("first", "a"), runner("second", "a")]],
    {},
  );
  expect(new Set(results.map(({ ranOn }) => ranOn))).toEqual(new Set(["first", "second"]));
});

test("each test finds a GPU of its kind, and only the rest go to the fallback", async () => {
  const pools = [[runner("nvidia", "n"), runner("amd", "a")], [runner("emulator", "ae")]];
  const { results } = await schedule(named("a1", "n1", "e1", "x1", "n2", "a2"), pools, {});
  expect(
    results.map(({ name, verdict, ranOn }) =>
      verdict === "pass" ? `${name} ${ranOn}` : `${name} ${verdict}`,
    ),
  ).toEqual(["a1 amd", "n1 nvidia", "e1 emulator", "x1 error", "n2 nvidia", "a2 amd"]);
  expect(results[3].message).toMatch(/not for (nvidia|amd)/);
});

test("a runner that throws stops them all", async () => {
  const pool = [
    runner("good", "a"),
    { ...runner("bad", "a"), run: () => Promise.reject(new Error("no driver")) },
  ];
  await expect(schedule(named("a1", "a2", "a3"), [pool], {})).rejects.toThrow("no driver");
  for (const { stop } of pool) expect(stop).toHaveBeenCalled();
});
