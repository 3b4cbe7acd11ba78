/** 32- and 64-bit integer arithmetic and logic in the vector unit. */

import { type Bool, Int, Long } from "../values/index.ts";
import {
  binary,
  bool,
  type Family,
  int,
  long,
  type Reader,
  reading,
  ternary,
  type VectorMeaning,
  vector,
} from "./vocabulary.ts";

const u24: Reader<Int> = (op, source) => op.int(source).field(0, 24);
const i24: Reader<Int> = (op, source) => op.int(source).fieldSigned(0, 24);

/** The meaning of the `rev` form, whose first two sources change places. */
function reversed(meaning: VectorMeaning): VectorMeaning {
  return (op) =>
    meaning(
      reading(op, {
        int: (source) => op.int(1 - source),
        long: (source) => op.long(1 - source),
      }),
    );
}

const add = vector([int, int], (a, b, op): [Int, Bool] => {
  const sum = a.add(b);
  const carry = sum.lt(a);
  return [op.instruction.clamp ? sum.or(carry.bits) : sum, carry];
});

const subtract = vector([int, int], (a, b, op): [Int, Bool] => {
  const borrow = a.lt(b);
  return [op.instruction.clamp ? a.sub(b).andNot(borrow.bits) : a.sub(b), borrow];
});

const addWithCarry = vector([int, int, bool], (a, b, carryIn, op): [Int, Bool] => {
  const sum = a.add(b).sub(carryIn.bits);
  const carry = sum.lt(a).or(sum.eq(a).and(carryIn));
  return [op.instruction.clamp ? sum.or(carry.bits) : sum, carry];
});

const subtractWithBorrow = vector([int, int, bool], (a, b, borrowIn, op): [Int, Bool] => {
  const difference = a.sub(b).add(borrowIn.bits);
  const borrow = a.lt(b).or(a.eq(b).and(borrowIn));
  return [op.instruction.clamp ? difference.andNot(borrow.bits) : difference, borrow];
});

/** The limit on the side of `sign` where `overflow` has its top bit set. */
export function saturateSigned(result: Int, overflow: Int, sign: Int): Int {
  return overflow.ltSigned(0).select(sign.shrSigned(31).xor(0x7fffffff), result);
}

export const narrowUnsigned = ({ low, high }: Long) => low.or(high.ne(0).bits);
export const narrowSigned = ({ low, high }: Long) =>
  saturateSigned(low, high.ne(low.shrSigned(31)).bits, high);
export const widenSigned = (value: Int) => Long.join(value, value.shrSigned(31));

/** How many of the lanes from `first` up to this one have their bit set in `mask`. */
function countLanesBelow(first: number): VectorMeaning {
  return vector([int, int], (mask, start, op) => {
    const below = op.laneId().sub(first).maxSigned(0);
    const lanes = Int.of(1).shl(below).sub(1).or(below.ge(32).bits);
    return mask.and(lanes).countOnes().add(start);
  });
}

export const integer = {
  v_mov_b32: (op) => op.int(0),
  v_mov_b64: (op) => op.long(0),
  v_swap_b32: (op) => [op.int(0), op.int(1)],
  v_cndmask_b32: vector([int, int, bool], (a, b, condition) => condition.select(b, a)),

  v_add_nc_u32: add,
  v_add_co_u32: add,
  v_add_co_ci_u32: addWithCarry,
  v_sub_nc_u32: subtract,
  v_sub_co_u32: subtract,
  v_sub_co_ci_u32: subtractWithBorrow,
  v_subrev_nc_u32: reversed(subtract),
  v_subrev_co_u32: reversed(subtract),
  v_subrev_co_ci_u32: reversed(subtractWithBorrow),
  v_add_nc_i32: vector([int, int], (a, b, op) => {
    const sum = a.add(b);
    return op.instruction.clamp ? saturateSigned(sum, sum.xor(a).and(sum.xor(b)), a) : sum;
  }),
  v_sub_nc_i32: vector([int, int], (a, b, op) => {
    const difference = a.sub(b);
    return op.instruction.clamp ? saturateSigned(difference, a.xor(b).and(a.xor(difference)), a) : difference;
  }),
  v_add3_u32: ternary((a, b, c) => a.add(b).add(c)),
  v_add_lshl_u32: ternary((a, b, count) => a.add(b).shl(count)),
  v_lshl_add_u32: ternary((a, count, c) => a.shl(count).add(c)),
  v_lshl_add_u64: vector([long, int, long], (a, count, c) =>
    a.shl(count.constant === undefined ? count.and(7) : count.constant & 7).add(c),
  ),
  v_xad_u32: ternary((a, b, c) => a.xor(b).add(c)),

  v_mul_lo_u32: binary((a, b) => a.mul(b)),
  v_mul_hi_u32: binary((a, b) => Long.product(a, b).high),
  v_mul_hi_i32: binary((a, b) => Long.productSigned(a, b).high),
  v_mul_u32_u24: vector([u24, u24], (a, b, op) =>
    op.instruction.clamp ? narrowUnsigned(Long.product(a, b)) : a.mul(b),
  ),
  v_mul_i32_i24: vector([i24, i24], (a, b, op) =>
    op.instruction.clamp ? narrowSigned(Long.productSigned(a, b)) : a.mul(b),
  ),
  v_mul_hi_u32_u24: vector([u24, u24], (a, b) => Long.product(a, b).high),
  v_mul_hi_i32_i24: vector([i24, i24], (a, b) => Long.productSigned(a, b).high),
  v_mad_u32_u24: vector([u24, u24, int], (a, b, c, op) =>
    op.instruction.clamp ? narrowUnsigned(Long.product(a, b).add(Long.join(c, 0))) : a.mul(b).add(c),
  ),
  v_mad_i32_i24: vector([i24, i24, int], (a, b, c, op) =>
    op.instruction.clamp ? narrowSigned(Long.productSigned(a, b).add(widenSigned(c))) : a.mul(b).add(c),
  ),
  v_mad_u64_u32: vector([int, int, long], (a, b, c, op) => {
    const sum = Long.product(a, b).add(c);
    const carry = sum.lt(c);
    return [op.instruction.clamp ? carry.select(Long.of(-1), sum) : sum, carry];
  }),
  v_mad_i64_i32: vector([int, int, long], (a, b, c, op) => {
    const product = Long.productSigned(a, b);
    const sum = product.add(c);
    const overflow = sum.high.xor(c.high).and(sum.high.xor(product.high)).ltSigned(0);
    // The carry is bit 64 of the exact sum, which is its sign.
    const negative = sum.high.ltSigned(0).xor(overflow);
    const limit = Long.join(negative.not().bits, negative.bits.xor(0x7fffffff));
    return [op.instruction.clamp ? overflow.select(limit, sum) : sum, negative];
  }),

  v_min_u32: binary((a, b) => a.min(b)),
  v_max_u32: binary((a, b) => a.max(b)),
  v_min_i32: binary((a, b) => a.minSigned(b)),
  v_max_i32: binary((a, b) => a.maxSigned(b)),
  v_min3_u32: ternary((a, b, c) => a.min(b).min(c)),
  v_max3_u32: ternary((a, b, c) => a.max(b).max(c)),
  v_min3_i32: ternary((a, b, c) => a.minSigned(b).minSigned(c)),
  v_max3_i32: ternary((a, b, c) => a.maxSigned(b).maxSigned(c)),
  v_med3_u32: ternary((a, b, c) => a.min(b).max(a.max(b).min(c))),
  v_med3_i32: ternary((a, b, c) => a.minSigned(b).maxSigned(a.maxSigned(b).minSigned(c))),
  v_minmax_u32: ternary((a, b, c) => a.min(b).max(c)),
  v_maxmin_u32: ternary((a, b, c) => a.max(b).min(c)),
  v_minmax_i32: ternary((a, b, c) => a.minSigned(b).maxSigned(c)),
  v_maxmin_i32: ternary((a, b, c) => a.maxSigned(b).minSigned(c)),

  v_not_b32: (op) => op.int(0).not(),
  v_and_b32: binary((a, b) => a.and(b)),
  v_or_b32: binary((a, b) => a.or(b)),
  v_xor_b32: binary((a, b) => a.xor(b)),
  v_xnor_b32: binary((a, b) => a.xor(b).not()),
  v_or3_b32: ternary((a, b, c) => a.or(b).or(c)),
  v_xor3_b32: ternary((a, b, c) => a.xor(b).xor(c)),
  v_and_or_b32: ternary((a, b, c) => a.and(b).or(c)),
  v_lshl_or_b32: ternary((a, count, c) => a.shl(count).or(c)),
  v_lshlrev_b32: binary((count, a) => a.shl(count)),
  v_lshrrev_b32: binary((count, a) => a.shr(count)),
  v_ashrrev_i32: binary((count, a) => a.shrSigned(count)),
  v_lshlrev_b64: vector([int, long], (count, a) => a.shl(count)),
  v_lshrrev_b64: vector([int, long], (count, a) => a.shr(count)),
  v_ashrrev_i64: vector([int, long], (count, a) => a.shrSigned(count)),

  v_mbcnt_lo_u32_b32: countLanesBelow(0),
  v_mbcnt_hi_u32_b32: countLanesBelow(32),
} satisfies Family<VectorMeaning>;
