/** Instructions that treat a dword as several small integers or floats: dot products and sums of differences. */

import { ELEMENT_BITS } from "../isa/matrix-layouts.ts";
import { type Double, Float, Int, Long } from "../values/index.ts";
import { funnelShift } from "./bits.ts";
import { brainFromFloat, floatFromBrain, floatFromHalf, HALF, SINGLE } from "./float/formats.ts";
import { FloatUnit } from "./float/unit.ts";
import { narrowSigned, narrowUnsigned, widenSigned } from "./integer.ts";
import { packHalves } from "./short.ts";
import { summationOf } from "./sums/index.ts";
import type { SumSetting } from "./sums/summation.ts";
import {
  type Family,
  int,
  long,
  ternary,
  type VectorMeaning,
  type VectorOperation,
  vector,
} from "./vocabulary.ts";

const positions = (bits: number): number[] => Array.from({ length: 32 / bits }, (_, index) => index * bits);

/** A source with the halves that its `elements` select, and their signs flipped where those say so. */
function arranged(op: VectorOperation, source: number): Int {
  const value = op.int(source);
  const [low, high] = (op.instruction.src[source]?.elements ?? []).map(({ index, neg }) =>
    value.shr(16 * index).xor(neg ? 0x8000 : 0),
  );
  return low && high ? packHalves(low, high) : value;
}

/** The factors are signed if the result is, unless the instruction gives each its own sign. */
function integerDot(isSigned: boolean, bits: number): VectorMeaning {
  return vector([arranged, arranged, int], (a, b, start, op) => {
    const element = (value: Int, source: number, shift: number) =>
      (op.instruction.signedSources?.[source] ?? isSigned)
        ? value.fieldSigned(shift, bits)
        : value.field(shift, bits);
    const products = positions(bits).map((shift) => element(a, 0, shift).mul(element(b, 1, shift)));
    if (!op.instruction.clamp) return products.reduce((sum, product) => sum.add(product), start);
    const widen = (value: Int) => (isSigned ? widenSigned(value) : Long.join(value, 0));
    const exact = products.reduce((sum, product) => sum.add(widen(product)), widen(start));
    return isSigned ? narrowSigned(exact) : narrowUnsigned(exact);
  });
}

/** Where no one has measured how the partial sums are rounded, they are doubles. */
function floatDot(result: "f32" | "f16" | "bf16", elements: "f16" | "bf16"): VectorMeaning {
  const widen = elements === "f16" ? floatFromHalf : floatFromBrain;
  return vector([arranged, arranged, int], (a, b, c, op) => {
    const product = (shift: number): Double =>
      widen(a.shr(shift))
        .toDouble()
        .mul(widen(b.shr(shift)).toDouble());
    const start = result === "f32" ? Float.fromBits(c) : widen(c);
    const sum = product(0).add(product(16)).add(start.toDouble()).toFloat();
    return result === "bf16"
      ? brainFromFloat(sum)
      : new FloatUnit(result === "f16" ? HALF : SINGLE, op).result(sum);
  });
}

/** From RDNA 3 on, a dot product that gives a single is one step of the matrix unit. */
function matrixStep(op: VectorOperation, factors: SumSetting["factors"]): Int {
  const { instruction, traits, mode, host } = op;
  const shifts = positions(ELEMENT_BITS[factors[0]]);
  const { length } = shifts;
  const summation = summationOf(
    { instruction, traits, mode, host, factors, result: "f32", length, saturates: false },
    length,
  );
  const factor = (side: 0 | 1, shift: number) => summation.factor([arranged(op, side).shr(shift)], side);
  return summation.step(
    shifts.map((shift) => [factor(0, shift), factor(1, shift)]),
    [op.int(2)],
  )[0] as Int;
}

function singleDot(elements: "f16" | "bf16"): VectorMeaning {
  return (op) => {
    const { sums } = op.traits;
    if (sums !== "rdna3" && sums !== "rdna4") return floatDot("f32", elements)(op);
    const sum = matrixStep(op, [elements, elements]);
    // A gfx1200 was seen to ignore `clamp` here.
    if (sums === "rdna4" || !op.instruction.clamp) return sum;
    return new FloatUnit(SINGLE, op).result(Float.fromBits(sum));
  };
}

export const dotProducts: Family<VectorMeaning> = {
  v_dot2_f32_f16: singleDot("f16"),
  v_dot2_f32_bf16: singleDot("bf16"),
  v_dot4_f32_fp8_fp8: (op) => matrixStep(op, ["fp8", "fp8"]),
  v_dot4_f32_fp8_bf8: (op) => matrixStep(op, ["fp8", "bf8"]),
  v_dot4_f32_bf8_fp8: (op) => matrixStep(op, ["bf8", "fp8"]),
  v_dot4_f32_bf8_bf8: (op) => matrixStep(op, ["bf8", "bf8"]),
  v_dot2_f16_f16: floatDot("f16", "f16"),
  v_dot2_bf16_bf16: floatDot("bf16", "bf16"),
  v_dot2_i32_i16: integerDot(true, 16),
  v_dot2_u32_u16: integerDot(false, 16),
  v_dot4_i32_i8: integerDot(true, 8),
  v_dot4_i32_iu8: integerDot(true, 8),
  v_dot4_u32_u8: integerDot(false, 8),
  v_dot8_i32_i4: integerDot(true, 4),
  v_dot8_i32_iu4: integerDot(true, 4),
  v_dot8_u32_u4: integerDot(false, 4),
};

const distance = (a: Int, b: Int): Int => a.max(b).sub(a.min(b));

/** When `masked`, elements where the reference is zero do not count. */
function differences(value: Int, reference: Int, bits: number, masked = false): Int {
  const terms = positions(bits).map((shift) => {
    const expected = reference.field(shift, bits);
    const term = distance(value.field(shift, bits), expected);
    return masked ? term.andNot(expected.eq(0).bits) : term;
  });
  return terms.reduce((sum, term) => sum.add(term));
}

function accumulate(term: (a: Int, b: Int) => Int): VectorMeaning {
  return vector([int, int, int], (a, b, start, op) => {
    const sum = term(a, b).add(start);
    return op.instruction.clamp ? sum.or(sum.lt(start).bits) : sum;
  });
}

/** Four sums, of a window that slides along the first source by a byte at a time. */
function slidingDifferences(masked: boolean): VectorMeaning {
  return vector([long, int, long], (bytes, reference, starts, op) => {
    const sum = (index: number) => {
      const window = funnelShift(bytes.high, bytes.low, Int.of(8 * index));
      const start = (index < 2 ? starts.low : starts.high).field(16 * (index & 1), 16);
      const exact = differences(window, reference, 8, masked).add(start);
      return op.instruction.clamp ? exact.min(0xffff) : exact;
    };
    return Long.join(packHalves(sum(0), sum(1)), packHalves(sum(2), sum(3)));
  });
}

export const elementwise: Family<VectorMeaning> = {
  v_sad_u8: accumulate((a, b) => differences(a, b, 8)),
  v_sad_hi_u8: accumulate((a, b) => differences(a, b, 8).shl(16)),
  v_sad_u16: accumulate((a, b) => differences(a, b, 16)),
  v_sad_u32: accumulate(distance),
  v_msad_u8: accumulate((a, b) => differences(a, b, 8, true)),
  v_qsad_pk_u16_u8: slidingDifferences(false),
  v_mqsad_pk_u16_u8: slidingDifferences(true),
  v_lerp_u8: ternary((a, b, rounding) =>
    positions(8)
      .map((shift) =>
        a.field(shift, 8).add(b.field(shift, 8)).add(rounding.field(shift, 1)).shr(1).shl(shift),
      )
      .reduce((all, byte) => all.or(byte)),
  ),
  // Unlike other packed instructions, each half comes from a source of its own.
  v_pk_mov_b32: (op) => {
    const chosen = (source: number) =>
      op.long(source)[op.instruction.src[source]?.elements?.[0].index ? "high" : "low"];
    return Long.join(chosen(0), chosen(1));
  },
};
