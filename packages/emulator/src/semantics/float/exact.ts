/** Arithmetic without error, then one rounding in any direction: the slow path for what WebAssembly lacks. */

import type { Rounding } from "../vocabulary.ts";
import { largestFinite, type Range } from "./formats.ts";

/** `integer × 2^exponent` */
export interface Exact {
  readonly integer: bigint;
  readonly exponent: number;
}

const scratch = new DataView(new ArrayBuffer(8));

function exactly(finite: number): Exact {
  scratch.setFloat64(0, Math.abs(finite));
  const bits = scratch.getBigUint64(0);
  const biased = Number(bits >> 52n);
  const magnitude = BigInt.asUintN(52, bits) | (biased === 0 ? 0n : 1n << 52n);
  return { integer: finite < 0 ? -magnitude : magnitude, exponent: Math.max(biased, 1) - 1075 };
}

/** `Math.pow` need not be exact, and the smallest powers are denormal. */
function powerOfTwo(exponent: number): number {
  scratch.setBigUint64(0, exponent >= -1022 ? BigInt(exponent + 1023) << 52n : 1n << BigInt(exponent + 1074));
  return scratch.getFloat64(0);
}

export function round({ integer, exponent }: Exact, range: Range, rounding: Rounding): number {
  const sign = integer < 0n ? -1 : 1;
  const magnitude = integer < 0n ? -integer : integer;
  const isAway = rounding === (sign < 0 ? "down" : "up");
  const overflow =
    sign * (isAway || rounding === "nearest" ? Number.POSITIVE_INFINITY : largestFinite(range));
  const leading = exponent + magnitude.toString(2).length - 1;
  if (magnitude !== 0n && leading > range.maxExponent) return overflow;
  const last = Math.max(leading, 1 - range.maxExponent) - (range.precision - 1);
  const dropped = BigInt(last - exponent);
  const kept = magnitude >> dropped;
  const twiceRest = dropped > 0n ? (magnitude - (kept << dropped)) * 2n : 0n;
  const isPastHalf = dropped > 0n && twiceRest + (kept & 1n) > 1n << dropped;
  const roundsUp = rounding === "nearest" ? isPastHalf : isAway && twiceRest > 0n;
  const result = (Number(kept) + Number(roundsUp)) * powerOfTwo(last);
  return result > largestFinite(range) ? overflow : sign * result;
}

/** Beyond this, scaling any finite number overflows or vanishes alike. */
const FARTHEST_SCALE = 5000;

/** `(a × b + c) × 2^scale` */
export function fusedMultiplyAdd(
  a: number,
  b: number,
  c: number,
  scale: number,
  range: Range,
  rounding: Rounding,
): number {
  if (!Number.isFinite(a) || !Number.isFinite(b)) return a * b + c;
  // The addition quiets a signalling NaN.
  if (!Number.isFinite(c)) return c + c;
  const [x, y, z] = [exactly(a), exactly(b), exactly(c)];
  const exponent = Math.min(x.exponent + y.exponent, z.exponent);
  const product = (x.integer * y.integer) << BigInt(x.exponent + y.exponent - exponent);
  const integer = product + (z.integer << BigInt(z.exponent - exponent));
  if (integer !== 0n) {
    const by = Math.max(-FARTHEST_SCALE, Math.min(scale, FARTHEST_SCALE));
    return round({ integer, exponent: exponent + by }, range, rounding);
  }
  // Terms of opposite sign cancel to +0, except when rounding down.
  const [first, second] = product === 0n ? [a * b, c] : [0, -0];
  return rounding === "down" ? -(-first - second) : first + second;
}
