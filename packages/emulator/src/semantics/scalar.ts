/** Integer arithmetic and logic in the scalar unit. Most meanings serve both widths. */

import { Scalar } from "../values/index.ts";
import {
  type Family,
  familyOf,
  type ScalarMeaning,
  type ScalarOperation,
  type ScalarResult,
} from "./vocabulary.ts";

type Binary = (a: Scalar, b: Scalar) => Scalar;

const unary =
  (compute: (a: Scalar, op: ScalarOperation) => ScalarResult): ScalarMeaning =>
  (op) =>
    compute(op.source(0), op);

const binary =
  (compute: (a: Scalar, b: Scalar, op: ScalarOperation) => ScalarResult): ScalarMeaning =>
  (op) =>
    compute(op.source(0), op.source(1), op);

/** The commonest use of `scc`: whether the result has any bit set. */
const tested = (value: Scalar): ScalarResult => ({ value, scc: value.ne(0) });

/** The carry or borrow is what a 64-bit result has above its low half. */
const carried = (wide: Scalar): ScalarResult => ({ value: wide.low, scc: wide.high.ne(0) });

const chosen = (first: Scalar, a: Scalar, b: Scalar): ScalarResult => ({
  value: first.select(a, b),
  scc: first,
});
const positionOrNone = (bits: Scalar, position: Scalar) => ({ value: bits.ne(0).select(position, -1) });
const absolute = (a: Scalar) => a.ltSigned(0).select(a.not().add(1), a);
const lowBits = (count: Scalar, bits: 32 | 64) => Scalar.of(1, bits).shl(count).sub(1);
const destinationBits = (op: ScalarOperation) => (op.instruction.dst[0]?.dwords === 2 ? 64 : 32);
const destinationBit = (position: Scalar, op: ScalarOperation) =>
  Scalar.of(1, destinationBits(op)).shl(position);

/** A mask of alternating runs of `length` ones and zeros, with ones at the bottom. */
const stripes = (length: number) => (2n ** 64n - 1n) / (2n ** BigInt(length) + 1n);

function reverse(value: Scalar): Scalar {
  let result = value;
  for (let length = 1; length < value.bits; length *= 2) {
    result = result
      .shr(length)
      .and(stripes(length))
      .or(result.and(stripes(length)).shl(length));
  }
  return result;
}

/** Bit 0 of each group of four says whether the group has any bit set. */
function occupiedQuads(value: Scalar): Scalar {
  const pairs = value.or(value.shr(1));
  return pairs.or(pairs.shr(2)).and(0x1111111111111111n);
}

function extractField(signed: boolean): ScalarMeaning {
  return binary((a, field) => {
    const width = field.shr(16).and(0x7f);
    const shifted = signed ? a.shrSigned(field) : a.shr(field);
    const spare = Scalar.of(a.bits).sub(width);
    const extended = signed ? shifted.shl(spare).shrSigned(spare) : shifted.and(lowBits(width, a.bits));
    return tested(width.ge(a.bits).select(shifted, width.ne(0).select(extended, 0)));
  });
}

const logic: Readonly<Record<string, Binary>> = {
  and: (a, b) => a.and(b),
  or: (a, b) => a.or(b),
  xor: (a, b) => a.xor(b),
  nand: (a, b) => a.and(b).not(),
  nor: (a, b) => a.or(b).not(),
  xnor: (a, b) => a.xor(b).not(),
  and_not0: (a, b) => a.not().and(b),
  and_not1: (a, b) => a.and(b.not()),
  or_not0: (a, b) => a.not().or(b),
  or_not1: (a, b) => a.or(b.not()),
};

/** Meanings that are the same at either width, by their name without its final 32 or 64. */
const anyWidth: Readonly<Record<string, ScalarMeaning>> = {
  s_mov_b: unary((value) => ({ value })),
  s_cmov_b: unary((a, op) => ({ value: op.scc().select(a, op.destination()) })),
  s_cselect_b: binary((a, b, op) => ({ value: op.scc().select(a, b) })),
  s_not_b: unary((a) => tested(a.not())),
  s_lshl_b: binary((a, count) => tested(a.shl(count))),
  s_lshr_b: binary((a, count) => tested(a.shr(count))),
  s_ashr_i: binary((a, count) => tested(a.shrSigned(count))),
  s_bfe_u: extractField(false),
  s_bfe_i: extractField(true),
  s_bfm_b: binary((width, at, op) => ({ value: lowBits(width, destinationBits(op)).shl(at) })),
  s_brev_b: unary((a) => ({ value: reverse(a) })),
  s_bcnt0_i32_b: unary((a) => tested(a.not().countOnes())),
  s_bcnt1_i32_b: unary((a) => tested(a.countOnes())),
  s_ff0_i32_b: unary((a) => positionOrNone(a.not(), a.not().trailingZeros())),
  s_ctz_i32_b: unary((a) => positionOrNone(a, a.trailingZeros())),
  s_clz_i32_u: unary((a) => positionOrNone(a, a.leadingZeros())),
  s_bitset0_b: unary((at, op) => ({ value: op.destination().and(destinationBit(at, op).not()) })),
  s_bitset1_b: unary((at, op) => ({ value: op.destination().or(destinationBit(at, op)) })),
  s_bitcmp0_b: binary((a, at) => ({ scc: a.shr(at).and(1).isZero() })),
  s_bitcmp1_b: binary((a, at) => ({ scc: a.shr(at).low.and(1) })),
  s_wqm_b: unary((a) => tested(occupiedQuads(a).mul(15))),
  s_quadmask_b: unary((a) => {
    const quads = occupiedQuads(a);
    let packed = quads.and(1);
    for (let quad = 1; quad < a.bits / 4; quad++) packed = packed.or(quads.shr(3 * quad).and(1 << quad));
    return tested(packed);
  }),
  s_cmp_eq_u: binary((a, b) => ({ scc: a.eq(b) })),
  s_cmp_eq_i: binary((a, b) => ({ scc: a.eq(b) })),
  s_cmp_lg_u: binary((a, b) => ({ scc: a.ne(b) })),
  s_cmp_lg_i: binary((a, b) => ({ scc: a.ne(b) })),
  s_cmp_lt_u: binary((a, b) => ({ scc: a.lt(b) })),
  s_cmp_le_u: binary((a, b) => ({ scc: a.le(b) })),
  s_cmp_gt_u: binary((a, b) => ({ scc: a.gt(b) })),
  s_cmp_ge_u: binary((a, b) => ({ scc: a.ge(b) })),
  s_cmp_lt_i: binary((a, b) => ({ scc: a.ltSigned(b) })),
  s_cmp_le_i: binary((a, b) => ({ scc: a.leSigned(b) })),
  s_cmp_gt_i: binary((a, b) => ({ scc: a.gtSigned(b) })),
  s_cmp_ge_i: binary((a, b) => ({ scc: a.geSigned(b) })),
};

const leadingSignBits = unary((a) => {
  const differing = a.xor(a.shrSigned(a.bits - 1));
  return positionOrNone(differing, differing.leadingZeros());
});

const shiftAndAdd = (count: number) => binary((a, b) => carried(a.resize(64).shl(count).add(b)));

export const scalarOfOneWidth: Family<ScalarMeaning> = {
  s_add_u32: binary((a, b) => carried(a.resize(64).add(b))),
  s_addc_u32: binary((a, b, op) => carried(a.resize(64).add(b).add(op.scc()))),
  s_sub_u32: binary((a, b) => ({ value: a.sub(b), scc: a.lt(b) })),
  s_subb_u32: binary((a, b, op) => carried(a.resize(64).sub(b).sub(op.scc()))),
  s_add_i32: binary((a, b) => {
    const value = a.add(b);
    return { value, scc: value.xor(a).and(value.xor(b)).shr(31) };
  }),
  s_sub_i32: binary((a, b) => {
    const value = a.sub(b);
    return { value, scc: a.xor(b).and(a.xor(value)).shr(31) };
  }),
  s_add_nc_u64: binary((a, b) => ({ value: a.add(b) })),
  s_sub_nc_u64: binary((a, b) => ({ value: a.sub(b) })),
  s_lshl1_add_u32: shiftAndAdd(1),
  s_lshl2_add_u32: shiftAndAdd(2),
  s_lshl3_add_u32: shiftAndAdd(3),
  s_lshl4_add_u32: shiftAndAdd(4),
  s_mul_i32: binary((a, b) => ({ value: a.mul(b) })),
  s_mul_u64: binary((a, b) => ({ value: a.mul(b) })),
  s_mul_hi_u32: binary((a, b) => ({ value: a.resize(64).mul(b).high })),
  s_mul_hi_i32: binary((a, b) => ({ value: a.resizeSigned(64).mul(b.resizeSigned(64)).high })),
  s_min_u32: binary((a, b) => chosen(a.lt(b), a, b)),
  s_max_u32: binary((a, b) => chosen(a.gt(b), a, b)),
  s_min_i32: binary((a, b) => chosen(a.ltSigned(b), a, b)),
  s_max_i32: binary((a, b) => chosen(a.gtSigned(b), a, b)),
  s_abs_i32: unary((a) => tested(absolute(a))),
  s_absdiff_i32: binary((a, b) => tested(absolute(a.sub(b)))),
  s_cls_i32: leadingSignBits,
  s_cls_i32_i64: leadingSignBits,
  s_sext_i32_i8: unary((a) => ({ value: a.signExtend(8) })),
  s_sext_i32_i16: unary((a) => ({ value: a.signExtend(16) })),
  s_pack_ll_b32_b16: binary((a, b) => ({ value: a.and(0xffff).or(b.shl(16)) })),
  s_pack_lh_b32_b16: binary((a, b) => ({ value: a.and(0xffff).or(b.and(0xffff0000)) })),
  s_pack_hl_b32_b16: binary((a, b) => ({ value: a.shr(16).or(b.shl(16)) })),
  s_pack_hh_b32_b16: binary((a, b) => ({ value: a.shr(16).or(b.and(0xffff0000)) })),
  s_bitreplicate_b64_b32: unary((a) => {
    let spread = a.resize(64);
    for (let length = 16; length >= 1; length /= 2)
      spread = spread.or(spread.shl(length)).and(stripes(length));
    return { value: spread.mul(3) };
  }),
};

/** Combines the source with `exec`. The destination gets the old mask, or the new one. */
const onExec = (combine: Binary, kept: "old" | "new") =>
  unary((a, op) => {
    const before = op.exec();
    const exec = combine(a, before);
    return { value: kept === "old" ? before : exec, exec, scc: exec.ne(0) };
  });

export function scalarOfBothWidths(): Family<ScalarMeaning> {
  const logical = familyOf(Object.entries(logic), ([name, combine]) => ({
    [`s_${name}_b`]: binary((a, b) => tested(combine(a, b))),
    [`s_${name}_saveexec_b`]: onExec(combine, "old"),
    [`s_${name}_wrexec_b`]: onExec(combine, "new"),
  }));
  return familyOf(Object.entries({ ...anyWidth, ...logical }), ([stem, meaning]) => ({
    [`${stem}32`]: meaning,
    [`${stem}64`]: meaning,
  }));
}
