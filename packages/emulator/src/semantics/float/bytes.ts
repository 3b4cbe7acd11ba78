/** The 8-bit floats: `fp8` has three bits of fraction, and `bf8` two. */

import type { Traits } from "../../isa/index.ts";
import { Float, Int, Long } from "../../values/index.ts";
import { type Family, familyOf, type VectorMeaning, type VectorOperation } from "../vocabulary.ts";
import { biasedExponent, powerOfTwo, SINGLE } from "./formats.ts";
import { FloatUnit } from "./unit.ts";

export const BYTE_FLOATS = ["fp8", "bf8"] as const;
export type ByteFloat = (typeof BYTE_FLOATS)[number];

export interface ByteFormat {
  readonly fractionBits: number;
  /** The exponent of the smallest normal number. */
  readonly leastExponent: number;
  /** These three are encodings. A format whose NaN is `SIGN` has no negative zero. */
  readonly largest: number;
  readonly nan: number;
  readonly infinity?: number;
}

const SIGN = 0x80;

/** The Open Compute Project's E4M3 and E5M2. */
const OCP: Record<ByteFloat, ByteFormat> = {
  fp8: { fractionBits: 3, leastExponent: -6, largest: 0x7e, nan: 0x7f },
  bf8: { fractionBits: 2, leastExponent: -14, largest: 0x7b, nan: 0x7e, infinity: 0x7c },
};

/** gfx942's own, which LLVM calls FNUZ: finite, with one NaN and an unsigned zero. */
const FNUZ: Record<ByteFloat, ByteFormat> = {
  fp8: { fractionBits: 3, leastExponent: -7, largest: 0x7f, nan: SIGN },
  bf8: { fractionBits: 2, leastExponent: -15, largest: 0x7f, nan: SIGN },
};

export const byteFormat = (type: ByteFloat, { hasOcpFloats }: Traits): ByteFormat =>
  (hasOcpFloats ? OCP : FNUZ)[type];

/** Exact. Ignores all but the low byte. */
export function floatFromByte(
  { fractionBits, leastExponent, largest, nan, infinity }: ByteFormat,
  bits: Int,
): Float {
  const magnitude = bits.and(SIGN - 1);
  const normal = magnitude.shl(23 - fractionBits).add((126 + leastExponent) << 23);
  const denormal = Float.fromSigned(magnitude).mul(2 ** (leastExponent - fractionBits));
  const finite = magnitude.ltSigned(1 << fractionBits).select(denormal, Float.fromBits(normal));
  const other = infinity
    ? magnitude.eq(infinity).select(Float.of(Number.POSITIVE_INFINITY), Number.NaN)
    : Float.of(Number.NaN);
  const isOther = nan === SIGN ? bits.and(0xff).eq(nan) : magnitude.gtSigned(largest);
  return Float.fromBits(isOther.select(other, finite).bits.or(bits.and(SIGN).shl(24)));
}

/** `round` makes a whole number of a magnitude that is counted in units of its last place. */
function byteFromFloat(
  format: ByteFormat,
  value: Float,
  saturates: boolean,
  round: (units: Float) => Int,
): Int {
  const { fractionBits, leastExponent, largest, nan, infinity = nan } = format;
  const exponent = biasedExponent(SINGLE.carrier, value).sub(127).maxSigned(leastExponent).minSigned(64);
  const units = value
    .abs()
    .mul(powerOfTwo(SINGLE.carrier, Int.of(fractionBits).sub(exponent)))
    .min(0x100);
  const rounded = exponent.sub(leastExponent).shl(fractionBits).add(round(units));
  const overflow = saturates ? value.abs().lt(Number.POSITIVE_INFINITY).select(largest, infinity) : infinity;
  const magnitude = value.isNaN().select(nan, rounded.gtSigned(largest).select(overflow, rounded));
  const signed = magnitude.or(value.bits.shr(24).and(SIGN));
  return nan === SIGN ? magnitude.eq(0).select(0, signed) : signed;
}

function conversionsOf(type: ByteFloat): Family<VectorMeaning> {
  const widen = (op: VectorOperation, shift: number) =>
    floatFromByte(byteFormat(type, op.traits), op.int(0).shr(shift)).bits;
  const narrow = (op: VectorOperation, source: number, round: (units: Float) => Int) =>
    byteFromFloat(
      byteFormat(type, op.traits),
      new FloatUnit(SINGLE, op).source(source),
      op.mode.saturateHalves,
      round,
    );
  const toNearest = (units: Float) => units.nearest().toSigned();
  return {
    [`v_cvt_f32_${type}`]: (op) => widen(op, 0),
    [`v_cvt_pk_f32_${type}`]: (op) => Long.join(widen(op, 0), widen(op, 8)),
    [`v_cvt_pk_${type}_f32`]: (op) => narrow(op, 0, toNearest).or(narrow(op, 1, toNearest).shl(8)),
    // Stochastic rounding adds the top bits of the second source to those that are about to be cut off.
    [`v_cvt_sr_${type}_f32`](op) {
      const cut = 23 - byteFormat(type, op.traits).fractionBits;
      return narrow(op, 0, (units) =>
        units
          .mul(2 ** cut)
          .toSigned()
          .add(op.int(1).shr(32 - cut))
          .shr(cut),
      );
    },
  };
}

export const byteConversions = (): Family<VectorMeaning> => familyOf(BYTE_FLOATS, conversionsOf);
