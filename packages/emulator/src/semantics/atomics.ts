/** What each atomic leaves in memory, given what it found there. */

import { Double, Float, Int, Long, type Scalar } from "../values/index.ts";
import { floatArithmetic } from "./float/arithmetic.ts";
import { floatExtremes } from "./float/extremes.ts";
import { broadcast, type Family, familyOf, type Setting, type VectorMeaning } from "./vocabulary.ts";

/** `setting` is what float arithmetic in memory obeys, which is not the wave's mode register. */
export type Update = (old: Scalar, data: Scalar, second: Scalar, setting: Setting) => Scalar;

/** Updates that are the same at either width, by their name without its final 32 or 64. */
const ANY_WIDTH: Family<Update> = {
  swap_b: (_, data) => data,
  cmpswap_b: (old, data, expected) => old.eq(expected).select(data, old),
  add_u: (old, data) => old.add(data),
  sub_u: (old, data) => old.sub(data),
  rsub_u: (old, data) => data.sub(old),
  csub_u: (old, data) => old.lt(data).select(0, old.sub(data)),
  cond_sub_u: (old, data) => old.lt(data).select(old, old.sub(data)),
  inc_u: (old, limit) => old.ge(limit).select(0, old.add(1)),
  dec_u: (old, limit) => old.isZero().or(old.gt(limit)).select(limit, old.sub(1)),
  min_u: (old, data) => old.lt(data).select(old, data),
  max_u: (old, data) => old.gt(data).select(old, data),
  min_i: (old, data) => old.ltSigned(data).select(old, data),
  max_i: (old, data) => old.gtSigned(data).select(old, data),
  and_b: (old, data) => old.and(data),
  or_b: (old, data) => old.or(data),
  xor_b: (old, data) => old.xor(data),
  mskor_b: (old, mask, data) => old.and(mask.not()).or(data),
  wrap_b: (old, data, wrap) => old.ge(data).select(old.sub(data), old.add(wrap)),
  cmpswap_f: (old, data, expected) => floatsEqual(old, expected).select(data, old),
};

function floatsEqual(a: Scalar, b: Scalar): Scalar {
  const single = (bits: Scalar) => Float.fromBits(Int.splat(bits));
  const double = (bits: Scalar) => Double.fromBits(Long.join(Int.splat(bits.low), Int.splat(bits.high)));
  return (a.bits === 32 ? single(a).eq(single(b)) : double(a).eq(double(b))).any();
}

function addBrainFloats(a: Scalar, b: Scalar): Scalar {
  const widen = (half: Scalar) => Float.fromBits(Int.splat(half.shl(16)));
  const sum = widen(a).add(widen(b));
  const rounded = sum.bits.add(sum.bits.field(16, 1)).add(0x7fff).shr(16);
  return sum.isNaN().select(0x7fc0, rounded).scalar(0);
}

const eachHalf =
  (update: Update): Update =>
  (old, data, ...rest) =>
    update(old, data, ...rest)
      .and(0xffff)
      .or(update(old.shr(16), data.shr(16), ...rest).shl(16));

export function atomics(): Family<Update> {
  const floats = { ...floatArithmetic(), ...floatExtremes() };
  const borrowed =
    (name: string): Update =>
    (old, data, _, setting) => {
      const op = broadcast(setting, (source) => (source === 0 ? old : data));
      return ((floats[name] as VectorMeaning)(op) as Int | Long).scalar(0);
    };
  return {
    pk_add_f16: eachHalf(borrowed("v_add_f16")),
    pk_add_bf16: eachHalf(addBrainFloats),
    ...familyOf([32, 64], (bits) => ({
      ...familyOf(Object.entries(ANY_WIDTH), ([stem, update]) => ({ [stem + bits]: update })),
      ...familyOf(["add_f", "min_f", "max_f"], (stem) => ({ [stem + bits]: borrowed(`v_${stem}${bits}`) })),
    })),
  };
}
