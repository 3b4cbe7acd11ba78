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
  precision === DOUBLE.precision
    ? { step: 128, hugeRatio: 768, tiny: 53 }
    : { step: 64, hugeRatio: 96, tiny: 23 };

/** The first source is one of the other two. The flag says that they were scaled differently. */
function scale<T extends Floating<T>>(unit: FloatUnit<T>): [T, Bool] {
  const { carrier } = unit.format;
  const { step, hugeRatio, tiny } = limitsOf(carrier);
  const [value, divisor, dividend] = [unit.source(0), unit.source(1), unit.source(2)];
  const least = smallestNormal(carrier);
  const [up, down, same] = [unit.constant(2 ** step), unit.constant(2 ** -step), unit.constant(1)];

  const dividendExponent = biasedExponent(carrier, dividend);
  const hasZero = divisor.eq(0).or(dividend.eq(0));
  const isHuge = dividendExponent.sub(biasedExponent(carrier, divisor)).geSigned(hugeRatio);
  const isDenormal = dividend.div(divisor).abs().lt(least);
  const hasDenormalReciprocal = divisor.abs().gt(1 / least);
  const hasTinyOperand = divisor.abs().lt(least).or(dividendExponent.le(tiny));

  const isDivisor = value.eq(divisor);
  const apart = hasDenormalReciprocal.select(isDivisor.select(down, same), isDivisor.select(same, up));
  const together = hasDenormalReciprocal.select(down, hasTinyOperand.select(up, same));
  const factor = isHuge.select(isDivisor.select(up, same), isDenormal.select(apart, together));
  return [
    hasZero.select(unit.constant(Number.NaN), value.mul(factor)),
    isHuge.or(isDenormal).andNot(hasZero),
  ];
}

/** The addend is the quotient so far, and its size shows which way it was scaled. */
function fmas<T extends Floating<T>>(unit: FloatUnit<T>): T {
  const { step } = limitsOf(unit.format);
  const quotient = unit.source(2);
  const exponent = quotient.abs().ge(1).select(step, -step);
  return unit.scaledFma(unit.source(0), unit.source(1), quotient, unit.op.bool(3), exponent);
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
