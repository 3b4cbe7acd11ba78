/** The three float formats, and how each is held while it is computed with. */

import { type Bool, Double, Float, type Floating, Int, Long } from "../../values/index.ts";
import type { VectorOperation } from "../vocabulary.ts";

export interface Range {
  /** Significant bits, with the implicit one. */
  readonly precision: number;
  /** Also the bias. */
  readonly maxExponent: number;
}

/** A kind of float that WebAssembly has. */
export interface Carrier<T> extends Range {
  of(value: number): T;
  fromSigned(value: Int): T;
  fromUnsigned(value: Int): T;
  fromDouble(value: Double): T;
  toDouble(value: T): Double;
  /** The dword with the sign and the exponent. */
  topWord(value: T): Int;
  withTopWord(value: T, word: Int): T;
}

export interface Format<T> extends Range {
  readonly carrier: Carrier<T>;
  /** Which half of the mode register governs it. */
  readonly mode: "single" | "double";
  read(op: VectorOperation, source: number): T;
  /** To the nearest value of this format, where the carrier has more. */
  round(value: T): T;
  bits(value: T): Int | Long;
}

const FLOAT: Carrier<Float> = {
  precision: 24,
  maxExponent: 127,
  of: Float.of,
  fromSigned: Float.fromSigned,
  fromUnsigned: Float.fromUnsigned,
  fromDouble: (value) => value.toFloat(),
  toDouble: (value) => value.toDouble(),
  topWord: (value) => value.bits,
  withTopWord: (_, word) => Float.fromBits(word),
};

const WIDE: Carrier<Double> = {
  precision: 53,
  maxExponent: 1023,
  of: Double.of,
  fromSigned: Double.fromSigned,
  fromUnsigned: Double.fromUnsigned,
  fromDouble: (value) => value,
  toDouble: (value) => value,
  topWord: (value) => value.bits.high,
  withTopWord: (value, word) => Double.fromBits(Long.join(value.bits.low, word)),
};

/** The difference between the biases of the two formats, in a float's exponent field. */
const REBIAS = (127 - 15) << 23;

/** Exact, down to whether a NaN signals. Ignores the high half. */
export function floatFromHalf(bits: Int): Float {
  const magnitude = bits.and(0x7fff);
  const normal = magnitude.shl(13).add(magnitude.geSigned(0x7c00).select(2 * REBIAS, REBIAS));
  const denormal = Float.fromSigned(magnitude).mul(2 ** -24).bits;
  return Float.fromBits(magnitude.ltSigned(0x400).select(denormal, normal).or(bits.and(0x8000).shl(16)));
}

export function halfFromFloat(value: Float): Int {
  const magnitude = value.abs();
  const { bits } = magnitude;
  const normal = bits.sub(REBIAS).add(0xfff).add(bits.field(13, 1)).shr(13).min(0x7c00);
  // Next to one half, floats are as far apart as denormal halves are, so the addition does the rounding.
  const denormal = magnitude.add(0.5).bits.and(0x7ff);
  const number = magnitude.lt(2 ** -14).select(denormal, normal);
  return value.isNaN().select(bits.field(13, 15).or(0x7c00), number).or(value.bits.shr(16).and(0x8000));
}

/** A bfloat16 is the high half of a single. */
export const floatFromBrain = (bits: Int): Float => Float.fromBits(bits.shl(16));

export function brainFromFloat(value: Float): Int {
  const { bits } = value;
  return value
    .isNaN()
    .select(bits.or(0x400000), bits.add(0x7fff).add(bits.field(16, 1)))
    .shr(16);
}

export const HALF: Format<Float> = {
  precision: 11,
  maxExponent: 15,
  carrier: FLOAT,
  mode: "double",
  read: (op, source) => floatFromHalf(op.int(source)),
  round: (value) => floatFromHalf(halfFromFloat(value)),
  bits: halfFromFloat,
};

export const SINGLE: Format<Float> = {
  precision: FLOAT.precision,
  maxExponent: FLOAT.maxExponent,
  carrier: FLOAT,
  mode: "single",
  read: (op, source) => Float.fromBits(op.int(source)),
  round: (value) => value,
  bits: (value) => value.bits,
};

export const DOUBLE: Format<Double> = {
  precision: WIDE.precision,
  maxExponent: WIDE.maxExponent,
  carrier: WIDE,
  mode: "double",
  read: (op, source) => Double.fromBits(op.long(source)),
  round: (value) => value,
  bits: (value) => value.bits,
};

export const smallestNormal = ({ maxExponent }: Range): number => 2 ** (1 - maxExponent);
export const largestFinite = ({ maxExponent, precision }: Range): number =>
  (2 - 2 ** (1 - precision)) * 2 ** maxExponent;

/** Where the exponent starts in the top word. */
export const exponentShift = ({ precision }: Range): number => (precision - 1) % 32;

export const biasedExponent = <T>(carrier: Carrier<T>, value: T): Int =>
  carrier.topWord(value).and(0x7fffffff).shr(exponentShift(carrier));

/** `exponent` must be that of a normal number. */
export const powerOfTwo = <T>(carrier: Carrier<T>, exponent: Int): T =>
  carrier.withTopWord(carrier.of(0), exponent.add(carrier.maxExponent).shl(exponentShift(carrier)));

const quietBit = (carrier: Range): number => 1 << (exponentShift(carrier) - 1);

export const isSignalling = <T extends Floating<T>>(carrier: Carrier<T>, value: T): Bool =>
  value.isNaN().and(carrier.topWord(value).and(quietBit(carrier)).eq(0));

/** `nan` must be one, or an infinity. */
export const quieted = <T>(carrier: Carrier<T>, nan: T): T =>
  carrier.withTopWord(nan, carrier.topWord(nan).or(quietBit(carrier)));

export const withSign = <T>(carrier: Carrier<T>, value: T, signWord: Int): T =>
  carrier.withTopWord(value, Int.of(0x7fffffff).pickBits(carrier.topWord(value), signWord));
