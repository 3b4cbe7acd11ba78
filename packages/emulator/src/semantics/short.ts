/** 16-bit integers in the vector unit. A result may hold anything above bit 15: only its low half is written. */

import { Int, Long } from "../values/index.ts";
import { integer, narrowSigned, narrowUnsigned, widenSigned } from "./integer.ts";
import {
  binary,
  type Family,
  familyOf,
  int,
  type Reader,
  ternary,
  unary,
  type VectorMeaning,
  vector,
} from "./vocabulary.ts";

export const u16: Reader<Int> = (op, source) => op.int(source).field(0, 16);
export const i16: Reader<Int> = (op, source) => op.int(source).fieldSigned(0, 16);

/** The low half of a sum or product depends on the low halves alone, so only a clamped one needs them extended. */
const modular =
  (read: Reader<Int>): Reader<Int> =>
  (op, source) =>
    op.instruction.clamp ? read(op, source) : op.int(source);

export const packHalves = (low: Int, high: Int): Int => low.and(0xffff).or(high.shl(16));
export const limit = (value: Int, least: number, most: number): Int => value.maxSigned(least).minSigned(most);

const count: Reader<Int> = (op, source) => {
  const value = op.int(source);
  return value.uniform ? Int.splat(value.uniform.and(15)) : value.and(15);
};

/** Operations on operands that were extended to 32 bits, where the exact result fits. */
const EXACT: Readonly<Record<string, (a: Int, b: Int, c: () => Int) => Int>> = {
  add_nc: (a, b) => a.add(b),
  sub_nc: (a, b) => a.sub(b),
  subrev_nc: (a, b) => b.sub(a),
  min: (a, b) => a.minSigned(b),
  max: (a, b) => a.maxSigned(b),
  min3: (a, b, c) => a.minSigned(b).minSigned(c()),
  max3: (a, b, c) => a.maxSigned(b).maxSigned(c()),
  med3: (a, b, c) => a.minSigned(b).maxSigned(a.maxSigned(b).minSigned(c())),
};

const SUMS = ["add_nc", "sub_nc", "subrev_nc"];

export const shortArithmetic = (): Family<VectorMeaning> =>
  familyOf(Object.entries(EXACT), ([stem, compute]) => {
    const clamped = (read: Reader<Int>, least: number) =>
      vector([read, read], (a, b, op) => {
        const exact = compute(a, b, () => read(op, 2));
        return op.instruction.clamp ? limit(exact, least, least + 0xffff) : exact;
      });
    const [signed, unsigned] = SUMS.includes(stem) ? [modular(i16), modular(u16)] : [i16, u16];
    return { [`v_${stem}_i16`]: clamped(signed, -0x8000), [`v_${stem}_u16`]: clamped(unsigned, 0) };
  });

/** Shifts two dwords, and packs them as bytes that saturate at `least` and 255 above it. */
const shiftedBytes = (least: number) =>
  ternary((a, b, count) => {
    const byte = (value: Int) => limit(value.shrSigned(count), least, least + 0xff);
    return byte(a).and(0xff).or(byte(b).shl(8));
  });

export const short: Family<VectorMeaning> = {
  // Moves and logic do the same at either width.
  v_mov_b16: integer.v_mov_b32,
  v_swap_b16: integer.v_swap_b32,
  v_cndmask_b16: integer.v_cndmask_b32,
  v_not_b16: integer.v_not_b32,
  v_and_b16: integer.v_and_b32,
  v_or_b16: integer.v_or_b32,
  v_xor_b16: integer.v_xor_b32,

  v_mul_lo_u16: binary((a, b) => a.mul(b)),
  v_mad_u16: vector([modular(u16), modular(u16), modular(u16)], (a, b, c, op) =>
    op.instruction.clamp ? a.mul(b).add(c).min(0xffff) : a.mul(b).add(c),
  ),
  v_mad_i16: vector([modular(i16), modular(i16), modular(i16)], (a, b, c, op) =>
    op.instruction.clamp ? limit(a.mul(b).add(c), -0x8000, 0x7fff) : a.mul(b).add(c),
  ),
  v_mad_u32_u16: vector([u16, u16, int], (a, b, c, op) =>
    op.instruction.clamp ? narrowUnsigned(Long.product(a, b).add(Long.join(c, 0))) : a.mul(b).add(c),
  ),
  v_mad_i32_i16: vector([i16, i16, int], (a, b, c, op) =>
    op.instruction.clamp ? narrowSigned(Long.productSigned(a, b).add(widenSigned(c))) : a.mul(b).add(c),
  ),

  v_lshlrev_b16: vector([count, int], (by, value) => value.shl(by)),
  v_lshrrev_b16: vector([count, u16], (by, value) => value.shr(by)),
  v_ashrrev_i16: vector([count, i16], (by, value) => value.shrSigned(by)),

  v_cvt_u32_u16: (op) => u16(op, 0),
  v_cvt_i32_i16: (op) => i16(op, 0),
  v_pack_b32_f16: binary(packHalves),
  v_cvt_pk_u16_u32: binary((a, b) => packHalves(a.min(0xffff), b.min(0xffff))),
  v_cvt_pk_i16_i32: binary((a, b) => packHalves(limit(a, -0x8000, 0x7fff), limit(b, -0x8000, 0x7fff))),
  v_ashr_pk_i8_i32: shiftedBytes(-0x80),
  v_ashr_pk_u8_i32: shiftedBytes(0),
  v_sat_pk_u8_i16: unary((pair) =>
    limit(pair.fieldSigned(0, 16), 0, 0xff).or(limit(pair.shrSigned(16), 0, 0xff).shl(8)),
  ),
};
