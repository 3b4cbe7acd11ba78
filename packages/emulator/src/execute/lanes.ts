/** Sets of lanes. A set is two signed dwords, since a bigint would be allocated. */

export const isAmong = (lane: number, low: number, high: number): boolean =>
  (((lane < 32 ? low : high) >>> lane) & 1) === 1;

const trailingZeros = (bits: number) => 31 - Math.clz32(bits & -bits);

/** It is 0 for an empty set. */
export function lowestLane(low: number, high: number): number {
  if (low !== 0) return trailingZeros(low);
  return high === 0 ? 0 : 32 + trailingZeros(high);
}
