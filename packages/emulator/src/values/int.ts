/**
 * Values that differ from lane to lane. Each stands for four lanes at a time, and building one computes nothing:
 * it describes code. See also `long.ts` and `float.ts`.
 */

import type { Expression } from "../wasm/expression.ts";
import { type Instruction, i8x16, i16x8, i32x4, v128 } from "../wasm/instructions.ts";
import { Scalar } from "./scalar.ts";

export const LANES = [0, 1, 2, 3] as const;

/** What every kind of lane value can do. */
export interface Lanes<Self> {
  /** One lane, as a plain WebAssembly value. */
  lane(index: number): Expression;
  /** Use {@link Bool.select}. */
  blend(condition: Bool, otherwise: Self | number): Self;
}

/** A truth value in each lane: all ones or all zeros. */
export class Bool {
  declare readonly node: Expression;

  constructor(node: Expression) {
    this.node = node;
  }

  static of(value: boolean): Bool {
    return new Bool(Int.of(value ? -1 : 0).node);
  }

  not(): Bool {
    return new Bool(v128.not(this.node));
  }

  and(other: Bool): Bool {
    return new Bool(v128.and(this.node, other.node));
  }

  andNot(other: Bool): Bool {
    return new Bool(v128.andnot(this.node, other.node));
  }

  or(other: Bool): Bool {
    return new Bool(v128.or(this.node, other.node));
  }

  xor(other: Bool): Bool {
    return new Bool(v128.xor(this.node, other.node));
  }

  select(then: IntLike, otherwise: IntLike): Int;
  select<T extends Lanes<T>>(then: T, otherwise: NoInfer<T> | number): T;
  select<T extends Lanes<T>>(then: T | number, otherwise: T | number): T | Int {
    return typeof then === "number"
      ? Int.of(then).blend(this, otherwise as IntLike)
      : then.blend(this, otherwise);
  }

  /** -1 where true, and 0 where false. */
  get bits(): Int {
    return new Int(this.node);
  }

  /** Non-zero if any of the four lanes is true. */
  any(): Scalar {
    return new Scalar(v128.any_true(this.node));
  }

  /** A bit for each of the four lanes. */
  mask(): Scalar {
    return new Scalar(i32x4.bitmask(this.node));
  }
}

export type IntLike = Int | number;

/**
 * 32 bits in each lane. Operations are unsigned unless their name ends in `Signed`, and shift counts wrap at 32.
 */
export class Int implements Lanes<Int> {
  declare readonly node: Expression;
  /** The value, if it is known to be the same in every lane. */
  declare readonly uniform: Scalar | undefined;

  constructor(node: Expression, uniform?: Scalar) {
    this.node = node;
    this.uniform = uniform;
  }

  static of(value: IntLike): Int {
    return typeof value === "number" ? Int.splat(Scalar.of(value)) : value;
  }

  static splat(value: Scalar): Int {
    return new Int(i32x4.splat(value.node), value);
  }

  static fromLanes(lane: (index: number) => Expression): Int {
    let node = i32x4.splat(lane(0));
    for (const index of LANES.slice(1)) node = i32x4.replace(node, index, lane(index));
    return new Int(node);
  }

  /** The value, if it is known while translating. */
  get constant(): number | undefined {
    return this.uniform?.constant;
  }

  lane(index: number): Expression {
    return this.uniform?.node ?? i32x4.extract(this.node, index);
  }

  scalar(index: number): Scalar {
    return this.uniform ?? new Scalar(this.lane(index));
  }

  /** For what SIMD has no instruction for: computes each lane by itself. */
  map(compute: (value: Scalar, lane: number) => Scalar): Int {
    return Int.fromLanes((lane) => compute(this.scalar(lane), lane).node);
  }

  blend(condition: Bool, otherwise: IntLike): Int {
    if (Int.of(otherwise).constant === 0) return this.and(condition.bits);
    return condition.bits.pickBits(this, otherwise);
  }

  /** Takes each bit from `ones` where this has a one, and from `zeros` elsewhere. */
  pickBits(ones: IntLike, zeros: IntLike): Int {
    return new Int(v128.bitselect(Int.of(ones).node, Int.of(zeros).node, this.node));
  }

  /** Each byte of a lane becomes that lane's byte whose number is in the low two bits of the selector's. */
  pickBytes(selectors: IntLike): Int {
    const firstBytes = Int.fromLanes((lane) => Scalar.of(0x04040404 * lane).node);
    return new Int(i8x16.swizzle(this.node, Int.of(selectors).and(0x03030303).or(firstBytes).node));
  }

  /** `bits` bits from `shift` up, moved down to bit 0. */
  field(shift: number, bits: number): Int {
    if (this.constant !== undefined) return Int.of((this.constant >>> shift) % 2 ** bits);
    return shift + bits === 32 ? this.shr(shift) : this.shr(shift).and(2 ** bits - 1);
  }

  fieldSigned(shift: number, bits: number): Int {
    if (this.constant !== undefined) return Int.of((this.constant << (32 - shift - bits)) >> (32 - bits));
    return this.shl(32 - shift - bits).shrSigned(32 - bits);
  }

  not(): Int {
    return new Int(v128.not(this.node));
  }

  neg(): Int {
    return new Int(i32x4.neg(this.node));
  }

  abs(): Int {
    return new Int(i32x4.abs(this.node));
  }

  /** Non-zero if any bit of any of the four lanes is set. */
  isAnySet(): Scalar {
    return new Scalar(v128.any_true(this.node));
  }

  countOnes(): Int {
    return new Int(i32x4.extadd_pairwise_u(i16x8.extadd_pairwise_u(i8x16.popcnt(this.node))));
  }

  shl(count: IntLike): Int {
    return this.shift(i32x4.shl, "shl", Int.of(count));
  }

  shr(count: IntLike): Int {
    return this.shift(i32x4.shr_u, "shr", Int.of(count));
  }

  shrSigned(count: IntLike): Int {
    return this.shift(i32x4.shr_s, "shrSigned", Int.of(count));
  }

  add(other: IntLike): Int {
    if (Int.of(other).constant === 0) return this;
    if (this.constant === 0) return Int.of(other);
    return new Int(i32x4.add(this.node, Int.of(other).node));
  }

  sub(other: IntLike): Int {
    return new Int(i32x4.sub(this.node, Int.of(other).node));
  }

  mul(other: IntLike): Int {
    return new Int(i32x4.mul(this.node, Int.of(other).node));
  }

  and(other: IntLike): Int {
    return new Int(v128.and(this.node, Int.of(other).node));
  }

  andNot(other: IntLike): Int {
    return new Int(v128.andnot(this.node, Int.of(other).node));
  }

  or(other: IntLike): Int {
    if (Int.of(other).constant === 0) return this;
    if (this.constant === 0) return Int.of(other);
    return new Int(v128.or(this.node, Int.of(other).node));
  }

  xor(other: IntLike): Int {
    return new Int(v128.xor(this.node, Int.of(other).node));
  }

  min(other: IntLike): Int {
    return new Int(i32x4.min_u(this.node, Int.of(other).node));
  }

  max(other: IntLike): Int {
    return new Int(i32x4.max_u(this.node, Int.of(other).node));
  }

  minSigned(other: IntLike): Int {
    return new Int(i32x4.min_s(this.node, Int.of(other).node));
  }

  maxSigned(other: IntLike): Int {
    return new Int(i32x4.max_s(this.node, Int.of(other).node));
  }

  eq(other: IntLike): Bool {
    return new Bool(i32x4.eq(this.node, Int.of(other).node));
  }

  ne(other: IntLike): Bool {
    return new Bool(i32x4.ne(this.node, Int.of(other).node));
  }

  lt(other: IntLike): Bool {
    return new Bool(i32x4.lt_u(this.node, Int.of(other).node));
  }

  le(other: IntLike): Bool {
    return new Bool(i32x4.le_u(this.node, Int.of(other).node));
  }

  gt(other: IntLike): Bool {
    return new Bool(i32x4.gt_u(this.node, Int.of(other).node));
  }

  ge(other: IntLike): Bool {
    return new Bool(i32x4.ge_u(this.node, Int.of(other).node));
  }

  ltSigned(other: IntLike): Bool {
    return new Bool(i32x4.lt_s(this.node, Int.of(other).node));
  }

  leSigned(other: IntLike): Bool {
    return new Bool(i32x4.le_s(this.node, Int.of(other).node));
  }

  gtSigned(other: IntLike): Bool {
    return new Bool(i32x4.gt_s(this.node, Int.of(other).node));
  }

  geSigned(other: IntLike): Bool {
    return new Bool(i32x4.ge_s(this.node, Int.of(other).node));
  }

  private shift(together: Instruction, apart: "shl" | "shr" | "shrSigned", count: Int): Int {
    if (count.constant === 0 || this.constant === 0) return this;
    if (count.uniform) return new Int(together(this.node, count.uniform.node));
    return this.map((value, lane) => value[apart](count.scalar(lane)));
  }
}
