/** What each atomic leaves in memory, given what it found there. */

import type { AluInstruction, MemoryInstruction } from "../isa/index.ts";
import { vectorMeaning } from "../semantics/index.ts";
import { broadcast, type Mode } from "../semantics/vocabulary.ts";
import { Double, Float, Int, Long, type Scalar } from "../values/index.ts";
import type { Variant } from "../variant.ts";

export type Update = (old: Scalar, data: Scalar, second: Scalar) => Scalar;

const INTEGER: Readonly<Record<string, Update>> = {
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

const EXACT = { rounding: "nearest", flushInputs: false, flushResults: false } as const;
/** The memory system has arithmetic of its own, which the mode register does not reach. */
const MEMORY_MODE: Mode = {
  single: EXACT,
  double: EXACT,
  dx10Clamp: true,
  ieee: true,
  saturateHalves: false,
};

function borrowed(name: string, { generation }: Variant): Update | undefined {
  const meaning = vectorMeaning(name);
  if (!meaning) return undefined;
  const instruction: AluInstruction = { kind: "alu", name, mnemonic: name, size: 0, dst: [], src: [] };
  return (old, data) => {
    const op = broadcast({ instruction, generation, mode: MEMORY_MODE }, (index) =>
      index === 0 ? old : data,
    );
    return (meaning(op) as Int | Long).scalar(0);
  };
}

function addBrainFloats(a: Scalar, b: Scalar): Scalar {
  const widen = (half: Scalar) => Float.fromBits(Int.splat(half.shl(16)));
  const sum = widen(a).add(widen(b));
  const rounded = sum.bits.add(sum.bits.field(16, 1)).add(0x7fff).shr(16);
  return sum.isNaN().select(0x7fc0, rounded).scalar(0);
}

function eachHalf(update: Update | undefined): Update | undefined {
  if (!update) return undefined;
  return (old, data, second) =>
    update(old, data, second)
      .and(0xffff)
      .or(update(old.shr(16), data.shr(16), second).shl(16));
}

export function atomicUpdate({ name }: MemoryInstruction, variant: Variant): Update | undefined {
  const operation = name.replace(/^.*_atomic_|_2addr/g, "");
  if (operation === "pk_add_bf16") return eachHalf(addBrainFloats);
  if (operation === "pk_add_f16") return eachHalf(borrowed("v_add_f16", variant));
  if (/^(add|min|max)_f/.test(operation)) return borrowed(`v_${operation}`, variant);
  return INTEGER[operation.replace(/(32|64)$/, "")];
}
