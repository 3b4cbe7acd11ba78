/** The float operations that are exact or correctly rounded, each written once for all three formats. */

import { type Floating, Int } from "../../values/index.ts";
import { i16 } from "../short.ts";
import type { Family, VectorMeaning } from "../vocabulary.ts";
import { biasedExponent, exponentShift, HALF, SINGLE, smallestNormal } from "./formats.ts";
import { FLUSHING, FloatUnit, floatFamily, inFormat, type Width } from "./unit.ts";

/** Enough to make any denormal normal. */
const BOOST = 64;

/** C's `frexp`, except that infinities and NaNs have exponent 0. */
function frexp<T extends Floating<T>>(unit: FloatUnit<T>): { mantissa: T; exponent: Int } {
  const { carrier } = unit.format;
  const value = unit.source(0);
  const isTiny = value.abs().lt(smallestNormal(carrier));
  const normal = value.mul(isTiny.select(unit.constant(2 ** BOOST), 1));
  const isOrdinary = value.abs().gt(0).and(value.abs().lt(Number.POSITIVE_INFINITY));
  const excess = isOrdinary.select(biasedExponent(carrier, normal).sub(carrier.maxExponent - 1), 0);
  return {
    mantissa: carrier.withTopWord(normal, carrier.topWord(normal).sub(excess.shl(exponentShift(carrier)))),
    exponent: excess.sub(isTiny.and(isOrdinary).select(Int.of(BOOST), 0)),
  };
}

/** Direct3D 9's rule: zero times anything, even infinity or a NaN, is zero. */
const hasZeroFactor = <T extends Floating<T>>(unit: FloatUnit<T>) =>
  unit.source(0).eq(0).or(unit.source(1).eq(0));

const mul = <T extends Floating<T>>(unit: FloatUnit<T>): T => unit.mul(unit.source(0), unit.source(1));
const fma = <T extends Floating<T>>(unit: FloatUnit<T>): T =>
  unit.fma(unit.source(0), unit.source(1), unit.source(2));
const mulDx9 = <T extends Floating<T>>(unit: FloatUnit<T>): T =>
  hasZeroFactor(unit).select(unit.constant(0), mul(unit));

/** Rounds twice, and knows no denormals. */
function unfused<T extends Floating<T>>(unit: FloatUnit<T>, multiply: (unit: FloatUnit<T>) => T): T {
  const flushing = unit.with(FLUSHING);
  return flushing.rounded(flushing.add(flushing.rounded(multiply(flushing)), flushing.source(2)));
}

export const floatArithmetic = floatFamily({
  add: (unit) => unit.add(unit.source(0), unit.source(1)),
  sub: (unit) => unit.sub(unit.source(0), unit.source(1)),
  subrev: (unit) => unit.sub(unit.source(1), unit.source(0)),
  mul,
  fma,
  mad: (unit) => unfused(unit, mul),
  mul_dx9_zero: mulDx9,
  mad_dx9_zero: (unit) => unfused(unit, mulDx9),
  fma_dx9_zero(unit) {
    const flushing = unit.with(FLUSHING);
    return hasZeroFactor(flushing).select(flushing.source(2), flushing.rounded(fma(flushing)));
  },

  ceil: (unit) => unit.source(0).ceil(),
  floor: (unit) => unit.source(0).floor(),
  trunc: (unit) => unit.source(0).trunc(),
  rndne: (unit) => unit.source(0).nearest(),
  fract: (unit) => unit.sub(unit.source(0), unit.source(0).floor()).min(1 - 2 ** -unit.format.precision),

  ldexp: (unit) =>
    unit.ldexp(unit.source(0), unit.format.precision === HALF.precision ? i16(unit.op, 1) : unit.op.int(1)),
  frexp_mant: (unit) => frexp(unit).mantissa,
});

/** A single-precision multiply-add whose operands may each be a half instead. */
function mixed(result: typeof SINGLE, isFused: boolean): VectorMeaning {
  const fixed = isFused ? {} : FLUSHING;
  return (op) => {
    const single = new FloatUnit(SINGLE, op, fixed);
    const source = (index: number) =>
      (op.instruction.src[index]?.type === "f16" ? new FloatUnit(HALF, op) : single).source(index);
    const [a, b, c] = [source(0), source(1), source(2)];
    const value = isFused
      ? single.fma(a, b, c)
      : single.rounded(single.add(single.rounded(single.mul(a, b)), c));
    const unit = new FloatUnit(result, op);
    return unit.result(result === SINGLE ? value : unit.convert(value.toDouble()));
  };
}

const frexpExponent = (bits: Width) => inFormat(bits, (unit) => frexp(unit).exponent);

export const mixedFormats: Family<VectorMeaning> = {
  v_fma_mix_f32: mixed(SINGLE, true),
  v_fma_mix_f16: mixed(HALF, true),
  v_mad_mix_f32: mixed(SINGLE, false),
  v_mad_mix_f16: mixed(HALF, false),
  v_frexp_exp_i16_f16: frexpExponent(16),
  v_frexp_exp_i32_f32: frexpExponent(32),
  v_frexp_exp_i32_f64: frexpExponent(64),
};
