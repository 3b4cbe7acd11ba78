/** Operands worth trying, and a comparison that names the ones that went wrong. */
import { expect } from "vitest";

let state = 0x9e3779b97f4a7c15n;

export function randomBits(bits) {
  state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
  return BigInt.asUintN(bits, state ^ (state >> 29n));
}

function integerEdges(bits) {
  if (bits === 1) return [0n, 1n];
  const top = 1n << BigInt(bits - 1);
  const small = [0n, 1n, 2n, 15n, 16n, 31n, 32n, 33n, 63n, 0x80n, 0xffn, -1n, -2n];
  const wide = bits > 16 ? [0x8000n, 0xffffn, 0x800000n, 0xffffffn, 0x0c0b0a09n, 0x0d080703n, 0x80004n] : [];
  const widest = bits > 32 ? [1n << 31n, (1n << 32n) - 1n, 1n << 32n] : [];
  return [...small, ...wide, ...widest, top - 1n, top, top + 1n].map((value) => BigInt.asUintN(bits, value));
}

/** Every combination of the edges if there are few enough, or else a sample, and then random operands. */
export function combinations(edges, random, count = 600) {
  const total = edges.reduce((product, values) => product * values.length, 1);
  const sample = () => edges.map((values) => values[Number(randomBits(30)) % values.length]);
  const chosen =
    total > 2 * count
      ? Array.from({ length: 2 * count }, sample)
      : edges.reduce(
          (lists, values) => lists.flatMap((list) => values.map((value) => list.concat(value))),
          [[]],
        );
  return [...chosen, ...Array.from({ length: count / 2 }, random)];
}

export const integerCases = (widths, count) =>
  combinations(widths.map(integerEdges), () => widths.map(randomBits), count);

const show = (value) =>
  JSON.stringify(value, (_, item) => (typeof item === "bigint" ? `0x${item.toString(16)}` : item));

/** `accepts` may allow more than the one expected result. */
export function expectResults(cases, actual, reference, accepts = () => false) {
  expect(cases.length).toBeGreaterThan(0);
  const wrong = cases.flatMap((operands, index) => {
    const [got, expected] = [actual[index], reference(operands)];
    const isRight = show(got) === show(expected) || accepts(got, expected, operands);
    return isRight ? [] : [`${show(operands)} gave ${show(got)}, not ${show(expected)}`];
  });
  expect(wrong.slice(0, 5)).toEqual([]);
}
