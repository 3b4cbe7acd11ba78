import { memo } from "../memo.ts";
import { constant32, constant64, type Expression, select, Type } from "../wasm/expression.ts";
import { type IntegerInstructions, i32, i64 } from "../wasm/instructions.ts";

const COMMON_CONSTANTS = 2 ** 18;
const common = memo((value: number) => new Scalar(constant32(value), value));

/** A number stands for a constant as wide as the other operand. */
export type ScalarLike = Scalar | number | bigint;

/**
 * One integer of 32 or 64 bits, as the scalar unit holds them. Operations are unsigned unless their name ends in
 * `Signed`, shift counts wrap at the width, and comparisons give a 32-bit 0 or 1.
 */
export class Scalar {
  declare readonly node: Expression;
  declare readonly bits: 32 | 64;
  /** The value, if it is 32 bits wide and known while translating. */
  declare readonly constant: number | undefined;

  constructor(node: Expression, constant?: number) {
    this.node = node;
    this.bits = node.type === Type.i64 ? 64 : 32;
    this.constant = constant;
  }

  static of(value: number | bigint, bits: 32 | 64 = 32): Scalar {
    if (bits === 64) return new Scalar(constant64(value));
    const constant = (typeof value === "number" ? value : Number(BigInt.asUintN(32, value))) >>> 0;
    return constant < COMMON_CONSTANTS ? common(constant) : new Scalar(constant32(constant), constant);
  }

  static join(low: Scalar, high: Scalar): Scalar {
    return high.resize(64).shl(32).or(low.resize(64));
  }

  /** Truncates, or extends with zeros. */
  resize(bits: 32 | 64): Scalar {
    if (bits === this.bits) return this;
    return new Scalar(bits === 32 ? i32.wrap_i64(this.node) : i64.extend_i32_u(this.node));
  }

  resizeSigned(bits: 32 | 64): Scalar {
    return bits > this.bits ? new Scalar(i64.extend_i32_s(this.node)) : this.resize(bits);
  }

  get low(): Scalar {
    return this.resize(32);
  }

  get high(): Scalar {
    return this.shr(32).resize(32);
  }

  /** Copies bit `bits - 1` into those above it. */
  signExtend(bits: number): Scalar {
    return this.shl(this.bits - bits).shrSigned(this.bits - bits);
  }

  /** `then` if this 32-bit value is not zero. */
  select(then: Scalar | number, otherwise: ScalarLike): Scalar {
    const first =
      typeof then === "number" ? Scalar.of(then, otherwise instanceof Scalar ? otherwise.bits : 32) : then;
    return new Scalar(select(this.node, first.node, first.like(otherwise).node));
  }

  not(): Scalar {
    return this.xor(-1);
  }

  isZero(): Scalar {
    return this.unary("eqz");
  }

  leadingZeros(): Scalar {
    return this.unary("clz").low;
  }

  trailingZeros(): Scalar {
    return this.unary("ctz").low;
  }

  countOnes(): Scalar {
    return this.unary("popcnt").low;
  }

  add(other: ScalarLike): Scalar {
    return this.binary("add", other);
  }

  sub(other: ScalarLike): Scalar {
    return this.binary("sub", other);
  }

  mul(other: ScalarLike): Scalar {
    return this.binary("mul", other);
  }

  and(other: ScalarLike): Scalar {
    return this.binary("and", other);
  }

  or(other: ScalarLike): Scalar {
    return this.binary("or", other);
  }

  xor(other: ScalarLike): Scalar {
    return this.binary("xor", other);
  }

  shl(other: ScalarLike): Scalar {
    return this.binary("shl", other);
  }

  shr(other: ScalarLike): Scalar {
    return this.binary("shr_u", other);
  }

  shrSigned(other: ScalarLike): Scalar {
    return this.binary("shr_s", other);
  }

  eq(other: ScalarLike): Scalar {
    return this.binary("eq", other);
  }

  ne(other: ScalarLike): Scalar {
    return this.binary("ne", other);
  }

  lt(other: ScalarLike): Scalar {
    return this.binary("lt_u", other);
  }

  le(other: ScalarLike): Scalar {
    return this.binary("le_u", other);
  }

  gt(other: ScalarLike): Scalar {
    return this.binary("gt_u", other);
  }

  ge(other: ScalarLike): Scalar {
    return this.binary("ge_u", other);
  }

  ltSigned(other: ScalarLike): Scalar {
    return this.binary("lt_s", other);
  }

  leSigned(other: ScalarLike): Scalar {
    return this.binary("le_s", other);
  }

  gtSigned(other: ScalarLike): Scalar {
    return this.binary("gt_s", other);
  }

  geSigned(other: ScalarLike): Scalar {
    return this.binary("ge_s", other);
  }

  private like(other: ScalarLike): Scalar {
    return typeof other === "object" ? other.resize(this.bits) : Scalar.of(other, this.bits);
  }

  private unary(name: keyof IntegerInstructions): Scalar {
    return new Scalar((this.bits === 32 ? i32 : i64)[name](this.node));
  }

  private binary(name: keyof IntegerInstructions, other: ScalarLike): Scalar {
    return new Scalar((this.bits === 32 ? i32 : i64)[name](this.node, this.like(other).node));
  }
}
