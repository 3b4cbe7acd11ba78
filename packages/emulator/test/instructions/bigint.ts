/** Plain ways to do bit operations on integers of any size, to check the clever ones against. */

export const signed = (value, bits) => BigInt.asIntN(Number(bits), value);
export const unsigned = (value, bits) => BigInt.asUintN(Number(bits), value);
export const sorted = (...values) => values.sort((a, b) => (a < b ? -1 : 1));
export const min = (...values) => sorted(...values)[0];
export const max = (...values) => sorted(...values).at(-1);
export const abs = (value) => (value < 0n ? -value : value);
export const sum = (values) => values.reduce((total, value) => total + value, 0n);

/** Most significant first. */
export const digits = (value, bits) => [...unsigned(value, bits).toString(2).padStart(bits, "0")];
export const fromDigits = (list) => BigInt(`0b${list.join("")}`);
export const countOnes = (value, bits) => BigInt(digits(value, bits).filter((digit) => digit === "1").length);

/** Least significant first. */
export const elements = (value, bits, count = 32 / bits) =>
  Array.from({ length: count }, (_, index) => unsigned(value >> BigInt(index * bits), bits));
export const pack = (values, bits) =>
  sum(values.map((value, index) => unsigned(value, bits) << BigInt(index * bits)));

export function saturate(value, bits, isSigned) {
  const least = isSigned ? -(1n << BigInt(bits - 1)) : 0n;
  return min(max(value, least), least + (1n << BigInt(bits)) - 1n);
}

/** Where the first `digit` is from either end, or -1. */
export const fromTop = (value, bits, digit = "1") => BigInt(digits(value, bits).indexOf(digit));
export const fromBottom = (value, bits, digit = "1") => BigInt(digits(value, bits).reverse().indexOf(digit));
export const firstUnlikeSign = (value, bits) => fromTop(value, bits, signed(value, bits) < 0n ? "0" : "1");
