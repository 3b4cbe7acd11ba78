/**
 * The three steps that turn a reciprocal and some multiply-adds into a correctly rounded quotient. `div_scale`
 * moves operands away from the ends of the range, `div_fmas` moves the result back, and `div_fixup` handles
 * zeros, infinities and NaNs.
 */

import type { Bool, Floating } from "../../values/index.ts";
import { type Family, familyOf, type VectorMeaning } from "../vocabulary.ts";
import {
  biasedExponent,
  DOUBLE,
  largestFinite,
  quieted,
  type Range,
  smallestNormal,
  withSign,
} from "./formats.ts";
import { type FloatUnit, inFormat, WIDTHS } from "./unit.ts";

/** The power of two that operands are scaled by, and the exponents that call for it. */
const limitsOf = ({ precision }: Range) =>
  precision === DOUBLE.precision ? { step: 128, farApart: 768 } : { step: 64, farApart: 96 };

/**
 * The first source is one of the other two. The flag says that they were scaled differently. The hardware decides by
 * the exponent fields alone, and not by the quotient as the manuals have it.
 */
function scale<T extends Floating<T>>(unit: FloatUnit<T>): [T, Bool] {
  const { carrier } = unit.format;
  const { step, farApart } = limitsOf(carrier);
  const [value, divisor, dividend] = [unit.source(0), unit.source(1), unit.source(2)];
  const [up, down, same] = [unit.constant(2 ** step), unit.constant(2 ** -step), unit.constant(1)];

  const [above, below] = [biasedExponent(carrier, dividend), biasedExponent(carrier, divisor)];
  const isHuge = above.sub(below).geSigned(farApart);
  const isMinute = below.sub(above).geSigned(farApart);
  const hasTinyReciprocal = below.geSigned(2 * carrier.maxExponent - 1);
  const hasTinyOperand = below.eq(0).or(above.leSigned(carrier.precision));

  const isDivisor = value.eq(divisor);
  const apart = hasTinyReciprocal.select(isDivisor.select(down, same), isDivisor.select(same, up));
  const together = hasTinyReciprocal.select(down, hasTinyOperand.select(up, same));
  const factor = isHuge.select(isDivisor.select(up, same), isMinute.select(apart, together));
  const invalid = quieted(carrier, unit.constant(Number.NEGATIVE_INFINITY));
  return [divisor.eq(0).or(dividend.eq(0)).select(invalid, value.mul(factor)), isHuge.or(isMinute)];
}

/** The addend is the quotient so far, and its size shows which way it was scaled. Denormal sources are always kept. */
function fmas<T extends Floating<T>>(unit: FloatUnit<T>): T {
  const { step } = limitsOf(unit.format);
  const source = (index: number) => unit.format.read(unit.op, index);
  const quotient = source(2);
  const exponent = quotient.abs().ge(2).select(step, -step);
  return unit.scaledFma(source(0), source(1), quotient, unit.op.bool(3), exponent);
}

function fixup<T extends Floating<T>>(unit: FloatUnit<T>): T {
  const { format, mode } = unit;
  const { carrier } = format;
  const [quotient, divisor, dividend] = [unit.source(0), unit.source(1), unit.source(2)];
  const [zero, infinity] = [unit.constant(0), unit.constant(Number.POSITIVE_INFINITY)];
  const sign = carrier.topWord(divisor).xor(carrier.topWord(dividend));

  // What a quotient beyond either end of the range rounds to.
  const beyond = (towardsZero: T, away: T, nearest: T): T => {
    if (mode.rounding === "nearest") return nearest;
    if (mode.rounding === "zero") return towardsZero;
    return (mode.rounding === "up" ? sign.geSigned(0) : sign.ltSigned(0)).select(away, towardsZero);
  };
  const overflow = beyond(unit.constant(largestFinite(format)), infinity, infinity);
  const underflow = beyond(zero, unit.constant(smallestNormal(format) * 2 ** (1 - format.precision)), zero);
  const ratio = biasedExponent(carrier, dividend).sub(biasedExponent(carrier, divisor));
  const vanishes = ratio.ltSigned(1 - carrier.maxExponent - carrier.precision);
  const ordinary = vanishes.select(underflow, quotient.abs().lt(infinity).select(quotient.abs(), overflow));

  const isInfinite = divisor.eq(0).or(dividend.abs().eq(infinity));
  const isZero = dividend.eq(0).or(divisor.abs().eq(infinity));
  const number = withSign(carrier, isInfinite.select(infinity, isZero.select(zero, ordinary)), sign);
  const nan = dividend.isNaN().select(dividend, divisor.isNaN().select(divisor, infinity.neg()));
  return isInfinite
    .and(isZero)
    .or(dividend.isNaN())
    .or(divisor.isNaN())
    .select(quieted(carrier, nan), number);
}

export const division = (): Family<VectorMeaning> =>
  familyOf(
    WIDTHS,
    (bits): Family<VectorMeaning> => ({
      [`v_div_scale_f${bits}`]: inFormat(bits, (unit) => {
        const [value, isScaledApart] = scale(unit);
        return [unit.result(value), isScaledApart] as const;
      }),
      [`v_div_fmas_f${bits}`]: inFormat(bits, (unit) => unit.result(fmas(unit))),
      [`v_div_fixup_f${bits}`]: inFormat(bits, (unit) => unit.result(fixup(unit))),
    }),
  );
