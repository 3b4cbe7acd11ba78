/** The floats that matrices hold, as plain numbers. A double holds each of them, and each product of two, exactly. */
import { TRAITS } from "../../src/isa/traits.ts";

const ieee = (exponentBits, fractionBits) => ({
  exponentBits,
  fractionBits,
  bias: 2 ** (exponentBits - 1) - 1,
});

/** `specials` is "none" where the top exponent has no infinity and one NaN, and "zero" where -0 is the NaN instead. */
export function formatOf(type, generation) {
  const wide = { f64: ieee(11, 52), f32: ieee(8, 23), xf32: ieee(8, 23), f16: ieee(5, 10), bf16: ieee(8, 7) }[
    type
  ];
  if (wide) return wide;
  const byte = type === "fp8" ? ieee(4, 3) : ieee(5, 2);
  if (!TRAITS[generation].hasOcpFloats) return { ...byte, bias: byte.bias + 1, specials: "zero" };
  return type === "fp8" ? { ...byte, specials: "none" } : byte;
}

export function decode({ exponentBits, fractionBits, bias, specials }, bits) {
  const fraction = Number(BigInt.asUintN(fractionBits, bits)) / 2 ** fractionBits;
  const exponent = Number(BigInt.asUintN(exponentBits, bits >> BigInt(fractionBits)));
  const sign = (bits >> BigInt(exponentBits + fractionBits)) & 1n ? -1 : 1;
  const isTop = exponent === 2 ** exponentBits - 1;
  if (!specials && isTop) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  if (specials === "none" && isTop && fraction === 7 / 8) return Number.NaN;
  if (specials === "zero" && sign < 0 && exponent + fraction === 0) return Number.NaN;
  return sign * (fraction + Math.min(exponent, 1)) * 2 ** (Math.max(exponent, 1) - bias);
}

/** The exponent of a number's leading bit, or `least` if that is larger. */
export function exponentOf(number, least = Number.NEGATIVE_INFINITY) {
  const guess = Math.floor(Math.log2(Math.abs(number)));
  return Math.max(2 ** guess > Math.abs(number) ? guess - 1 : guess, least);
}

/** The format must hold the number exactly, or have an infinity for it. */
export function encode({ exponentBits, fractionBits, bias, specials }, number) {
  const exponent = Number.isFinite(number) ? exponentOf(number, 1 - bias) : bias + 1;
  const units = Number.isFinite(number)
    ? Math.abs(number) / 2 ** (exponent - fractionBits)
    : 2 ** fractionBits;
  const isNegative = number < 0 || (Object.is(number, -0) && specials !== "zero");
  const magnitude = (BigInt(exponent + bias - 1) << BigInt(fractionBits)) + BigInt(units);
  return magnitude | (BigInt(isNegative) << BigInt(exponentBits + fractionBits));
}

export function nearestEven(number) {
  const rounded = Math.round(number);
  return rounded - number === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** Rounds to the nearest number of a format that has infinities. */
export function roundTo({ fractionBits, bias }, number) {
  const unit = 2 ** (exponentOf(number, 1 - bias) - fractionBits);
  const rounded = nearestEven(number / unit) * unit;
  return Math.abs(rounded) >= 2 ** (bias + 1) ? Math.sign(number) * Number.POSITIVE_INFINITY : rounded;
}
