import fc from "fast-check";
import { expect, test } from "vitest";
import { advance, join, timeIn } from "../src/races/clock.ts";

const key = fc.oneof(fc.nat(40), fc.nat(5000), fc.nat(2 ** 31));
const entries = fc.array(fc.tuple(key, fc.nat(9)));
const clockOf = (list) => list.reduce((clock, [key, time]) => advance(clock, key, time), undefined);
const latest = (list, wanted) =>
  Math.max(0, ...list.filter(([key]) => key === wanted).map(([, time]) => time));

test("a join has the later time for each key, and leaves both clocks as they were", () => {
  fc.assert(
    fc.property(entries, entries, key, (left, right, other) => {
      const [a, b] = [clockOf(left), clockOf(right)];
      const joined = join(a, b);
      for (const [key] of [...left, ...right, [other]]) {
        const times = [latest(left, key), latest(right, key)];
        expect([timeIn(a, key), timeIn(b, key), timeIn(joined, key)]).toEqual([...times, Math.max(...times)]);
      }
    }),
  );
});

test("joining a clock that holds nothing new makes no copy", () => {
  const early = clockOf(Array.from({ length: 1000 }, (_, key) => [key, 1]));
  const late = advance(early, 70_000, 1);
  expect(join(early, late)).toBe(late);
  expect(join(late, early)).toBe(late);
});
