/** Sets of lanes. A set is two signed dwords, since a bigint would be allocated. */

export const isAmong = (lane: number, low: number, high: number): boolean =>
  (((lane < 32 ? low : high) >>> lane) & 1) === 1;

const trailingZeros = (bits: number) => 31 - Math.clz32(bits & -bits);

/** The first lane of a set that is not below `from`, or 64 if there is none. */
function nextLane(from: number, low: number, high: number): number {
  if (from < 32 && low >>> from !== 0) return from + trailingZeros(low >>> from);
  const rest = from < 32 ? high : from < 64 ? high & (-1 << from) : 0;
  return rest === 0 ? 64 : 32 + trailingZeros(rest);
}

/** It is 0 for an empty set. */
export const lowestLane = (low: number, high: number): number => nextLane(0, low, high) % 64;
