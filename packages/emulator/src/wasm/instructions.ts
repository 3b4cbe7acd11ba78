/** The WebAssembly instructions that we use, as functions that build expressions. */

import { memo } from "../memo.ts";
import { unsigned } from "./encoding.ts";
import { type Expression, expression, Type } from "./expression.ts";

export type Instruction = (...operands: Expression[]) => Expression;
/** A load or store at `offset` bytes past its first operand. */
export type MemoryAccess = (offset: number, ...operands: Expression[]) => Expression;

function plain(type: Type, ...code: number[]): Instruction {
  return (...operands) => expression(type, code, operands);
}

function simd(opcode: number, type: Type = Type.v128): Instruction {
  return plain(type, 0xfd, ...unsigned(opcode));
}

/** `code` ends with the alignment's logarithm, which only atomics hold an address to. */
function access(type: Type, ...code: number[]): MemoryAccess {
  const operatorAt = memo((offset: number) => code.concat(unsigned(offset)));
  return (offset, ...operands) => expression(type, operatorAt(offset), operands);
}

function laneAccess(extract: number, type: Type) {
  return {
    extract: (vector: Expression, lane: number) => expression(type, [0xfd, extract, lane], [vector]),
    replace: (vector: Expression, lane: number, value: Expression) =>
      expression(Type.v128, [0xfd, extract + 1, lane], [vector, value]),
  };
}

/** Both widths list their comparisons, and their arithmetic, in the same order. */
function integer(type: Type, compare: number, arithmetic: number) {
  return {
    eqz: plain(Type.i32, compare),
    eq: plain(Type.i32, compare + 1),
    ne: plain(Type.i32, compare + 2),
    lt_s: plain(Type.i32, compare + 3),
    lt_u: plain(Type.i32, compare + 4),
    gt_s: plain(Type.i32, compare + 5),
    gt_u: plain(Type.i32, compare + 6),
    le_s: plain(Type.i32, compare + 7),
    le_u: plain(Type.i32, compare + 8),
    ge_s: plain(Type.i32, compare + 9),
    ge_u: plain(Type.i32, compare + 10),
    clz: plain(type, arithmetic),
    ctz: plain(type, arithmetic + 1),
    popcnt: plain(type, arithmetic + 2),
    add: plain(type, arithmetic + 3),
    sub: plain(type, arithmetic + 4),
    mul: plain(type, arithmetic + 5),
    and: plain(type, arithmetic + 10),
    or: plain(type, arithmetic + 11),
    xor: plain(type, arithmetic + 12),
    shl: plain(type, arithmetic + 13),
    shr_s: plain(type, arithmetic + 14),
    shr_u: plain(type, arithmetic + 15),
  };
}

export type IntegerInstructions = ReturnType<typeof integer>;

export const i32 = {
  ...integer(Type.i32, 0x45, 0x67),
  wrap_i64: plain(Type.i32, 0xa7),
  load: access(Type.i32, 0x28, 0),
  load8_s: access(Type.i32, 0x2c, 0),
  load8_u: access(Type.i32, 0x2d, 0),
  load16_s: access(Type.i32, 0x2e, 0),
  load16_u: access(Type.i32, 0x2f, 0),
  store: access(Type.none, 0x36, 0),
  store8: access(Type.none, 0x3a, 0),
  store16: access(Type.none, 0x3b, 0),
  atomic_cmpxchg: access(Type.i32, 0xfe, 0x48, 2),
};

export const i64 = {
  ...integer(Type.i64, 0x50, 0x79),
  extend_i32_s: plain(Type.i64, 0xac),
  extend_i32_u: plain(Type.i64, 0xad),
  load: access(Type.i64, 0x29, 0),
  store: access(Type.none, 0x37, 0),
  atomic_cmpxchg: access(Type.i64, 0xfe, 0x49, 3),
};

export const f64 = {
  add: plain(Type.f64, 0xa0),
  convert_i64_u: plain(Type.f64, 0xba),
  store: access(Type.none, 0x39, 0),
};

export const fence = plain(Type.none, 0xfe, 0x03, 0);

export const v128 = {
  load: access(Type.v128, 0xfd, 0x00, 0),
  load8x8_s: access(Type.v128, 0xfd, 0x01, 0),
  load8x8_u: access(Type.v128, 0xfd, 0x02, 0),
  load16x4_s: access(Type.v128, 0xfd, 0x03, 0),
  load16x4_u: access(Type.v128, 0xfd, 0x04, 0),
  load32_splat: access(Type.v128, 0xfd, 0x09, 0),
  store: access(Type.none, 0xfd, 0x0b, 0),
  not: simd(0x4d),
  and: simd(0x4e),
  andnot: simd(0x4f),
  or: simd(0x50),
  xor: simd(0x51),
  bitselect: simd(0x52),
  any_true: simd(0x53, Type.i32),
};

/** Picks four dwords: 0 to 3 from the first operand, and 4 to 7 from the second. */
export function shuffle(...dwords: [number, number, number, number]): Instruction {
  return plain(Type.v128, 0xfd, 0x0d, ...dwords.flatMap((n) => [4 * n, 4 * n + 1, 4 * n + 2, 4 * n + 3]));
}

export const i8x16 = { swizzle: simd(0x0e), popcnt: simd(0x62), narrow_u: simd(0x66) };
export const i16x8 = { extadd_pairwise_u: simd(0x7d), narrow_u: simd(0x86) };

export const i32x4 = {
  ...laneAccess(0x1b, Type.i32),
  splat: simd(0x11),
  eq: simd(0x37),
  ne: simd(0x38),
  lt_s: simd(0x39),
  lt_u: simd(0x3a),
  gt_s: simd(0x3b),
  gt_u: simd(0x3c),
  le_s: simd(0x3d),
  le_u: simd(0x3e),
  ge_s: simd(0x3f),
  ge_u: simd(0x40),
  extadd_pairwise_u: simd(0x7f),
  abs: simd(0xa0),
  neg: simd(0xa1),
  bitmask: simd(0xa4, Type.i32),
  extend_low_s: simd(0xa7),
  extend_low_u: simd(0xa9),
  shl: simd(0xab),
  shr_s: simd(0xac),
  shr_u: simd(0xad),
  add: simd(0xae),
  sub: simd(0xb1),
  mul: simd(0xb5),
  min_s: simd(0xb6),
  min_u: simd(0xb7),
  max_s: simd(0xb8),
  max_u: simd(0xb9),
  trunc_sat_f32x4_s: simd(0xf8),
  relaxed_trunc_f32x4_s: simd(0x101),
  trunc_sat_f32x4_u: simd(0xf9),
  trunc_sat_f64x2_s: simd(0xfc),
  trunc_sat_f64x2_u: simd(0xfd),
};

export const i64x2 = {
  ...laneAccess(0x1d, Type.i64),
  splat: simd(0x12),
  shl: simd(0xcb),
  shr_s: simd(0xcc),
  shr_u: simd(0xcd),
  extmul_low_s: simd(0xdc),
  extmul_high_s: simd(0xdd),
  extmul_low_u: simd(0xde),
  extmul_high_u: simd(0xdf),
};

function floating(compare: number, arithmetic: number) {
  return {
    eq: simd(compare),
    ne: simd(compare + 1),
    lt: simd(compare + 2),
    gt: simd(compare + 3),
    le: simd(compare + 4),
    ge: simd(compare + 5),
    abs: simd(arithmetic),
    neg: simd(arithmetic + 1),
    sqrt: simd(arithmetic + 3),
    add: simd(arithmetic + 4),
    sub: simd(arithmetic + 5),
    mul: simd(arithmetic + 6),
    div: simd(arithmetic + 7),
    min: simd(arithmetic + 8),
    max: simd(arithmetic + 9),
  };
}

export const f32x4 = {
  ...laneAccess(0x1f, Type.f32),
  ...floating(0x41, 0xe0),
  splat: simd(0x13),
  ceil: simd(0x67),
  floor: simd(0x68),
  trunc: simd(0x69),
  nearest: simd(0x6a),
  relaxed_madd: simd(0x105),
  demote_f64x2: simd(0x5e),
  convert_i32x4_s: simd(0xfa),
  convert_i32x4_u: simd(0xfb),
};

export const f64x2 = {
  ...laneAccess(0x21, Type.f64),
  ...floating(0x47, 0xec),
  splat: simd(0x14),
  ceil: simd(0x74),
  floor: simd(0x75),
  trunc: simd(0x7a),
  nearest: simd(0x94),
  relaxed_madd: simd(0x107),
  promote_low_f32x4: simd(0x5f),
  convert_low_i32x4_s: simd(0xfe),
  convert_low_i32x4_u: simd(0xff),
};
