import type { Expression } from "../wasm/expression.ts";
import { type Instruction, i64x2, shuffle } from "../wasm/instructions.ts";
import { type Bool, Int, type IntLike, type Lanes } from "./int.ts";
import { Scalar } from "./scalar.ts";

/** Four 64-bit lanes as SIMD holds them: lanes 0 and 1, then lanes 2 and 3. */
export type Pairs = readonly [Expression, Expression];

export const evenDwords = shuffle(0, 2, 4, 6);
export const oddDwords = shuffle(1, 3, 5, 7);
const interleaveLow = shuffle(0, 4, 1, 5);
const interleaveHigh = shuffle(2, 6, 3, 7);

/** Lets a value that is written to two registers and read back skip being taken apart and put together. */
const wholes = new WeakMap<Int, Long>();

/** A shift by a constant is done a dword at a time, which is cheaper than putting the dwords in pairs. */
function constantCount(count: IntLike): number | undefined {
  const { constant } = Int.of(count);
  return constant === undefined ? undefined : constant & 63;
}

export type LongLike = Long | number | bigint;

/** 64 bits in each lane, with the conventions of {@link Int}. Shift counts wrap at 64. */
export class Long implements Lanes<Long> {
  declare readonly low: Int;
  declare readonly high: Int;
  declare private knownPairs: Pairs | undefined;

  private constructor(low: Int, high: Int, pairs?: Pairs) {
    this.low = low;
    this.high = high;
    this.knownPairs = pairs;
  }

  static of(value: LongLike): Long {
    if (typeof value === "object") return value;
    const bits = BigInt.asUintN(64, BigInt(value));
    return Long.join(Number(bits & 0xffffffffn), Number(bits >> 32n));
  }

  static join(low: IntLike, high: IntLike): Long {
    const whole = typeof low === "number" ? undefined : wholes.get(low);
    return whole?.high === high ? whole : new Long(Int.of(low), Int.of(high));
  }

  static fromPairs(pairs: Pairs): Long {
    const whole = new Long(new Int(evenDwords(...pairs)), new Int(oddDwords(...pairs)), pairs);
    wholes.set(whole.low, whole);
    return whole;
  }

  static fromLanes(lane: (index: number) => Expression): Long {
    const pair = (first: number) => i64x2.replace(i64x2.splat(lane(first)), 1, lane(first + 1));
    return Long.fromPairs([pair(0), pair(2)]);
  }

  static product(a: Int, b: Int): Long {
    return Long.fromPairs([i64x2.extmul_low_u(a.node, b.node), i64x2.extmul_high_u(a.node, b.node)]);
  }

  static productSigned(a: Int, b: Int): Long {
    return Long.fromPairs([i64x2.extmul_low_s(a.node, b.node), i64x2.extmul_high_s(a.node, b.node)]);
  }

  get pairs(): Pairs {
    const { low, high } = this;
    this.knownPairs ??= [interleaveLow(low.node, high.node), interleaveHigh(low.node, high.node)];
    return this.knownPairs;
  }

  lane(index: number): Expression {
    return i64x2.extract(this.pairs[index >> 1] as Expression, index & 1);
  }

  scalar(index: number): Scalar {
    return new Scalar(this.lane(index));
  }

  blend(condition: Bool, otherwise: LongLike): Long {
    return this.zip(otherwise, (a, b) => a.blend(condition, b));
  }

  not(): Long {
    return Long.join(this.low.not(), this.high.not());
  }

  and(other: LongLike): Long {
    return this.zip(other, (a, b) => a.and(b));
  }

  or(other: LongLike): Long {
    return this.zip(other, (a, b) => a.or(b));
  }

  xor(other: LongLike): Long {
    return this.zip(other, (a, b) => a.xor(b));
  }

  add(other: LongLike): Long {
    const { low, high } = Long.of(other);
    const sum = this.low.add(low);
    return Long.join(sum, this.high.add(high).sub(sum.lt(low).bits));
  }

  sub(other: LongLike): Long {
    const { low, high } = Long.of(other);
    return Long.join(this.low.sub(low), this.high.sub(high).add(this.low.lt(low).bits));
  }

  shl(count: IntLike): Long {
    const by = constantCount(count);
    if (by === 0) return this;
    if (by === undefined) return this.shift(i64x2.shl, "shl", Int.of(count));
    if (by >= 32) return Long.join(0, this.low.shl(by - 32));
    return Long.join(this.low.shl(by), this.high.shl(by).or(this.low.shr(32 - by)));
  }

  shr(count: IntLike): Long {
    const by = constantCount(count);
    return by === undefined
      ? this.shift(i64x2.shr_u, "shr", Int.of(count))
      : this.shiftDown("shr", by, Int.of(0));
  }

  shrSigned(count: IntLike): Long {
    const by = constantCount(count);
    if (by === undefined) return this.shift(i64x2.shr_s, "shrSigned", Int.of(count));
    return this.shiftDown("shrSigned", by, this.high.shrSigned(31));
  }

  eq(other: LongLike): Bool {
    const { low, high } = Long.of(other);
    return this.low.eq(low).and(this.high.eq(high));
  }

  lt(other: LongLike): Bool {
    const { low, high } = Long.of(other);
    return this.high.lt(high).or(this.high.eq(high).and(this.low.lt(low)));
  }

  ltSigned(other: LongLike): Bool {
    const { low, high } = Long.of(other);
    return this.high.ltSigned(high).or(this.high.eq(high).and(this.low.lt(low)));
  }

  private zip(other: LongLike, combine: (a: Int, b: Int) => Int): Long {
    const { low, high } = Long.of(other);
    return Long.join(combine(this.low, low), combine(this.high, high));
  }

  /** `above` is what the dword above the high one would hold. */
  private shiftDown(shift: "shr" | "shrSigned", by: number, above: Int): Long {
    if (by === 0) return this;
    if (by >= 32) return Long.join(this.high[shift](by - 32), above);
    return Long.join(this.low.shr(by).or(this.high.shl(32 - by)), this.high[shift](by));
  }

  private shift(together: Instruction, apart: "shl" | "shr" | "shrSigned", count: Int): Long {
    const by = count.uniform?.node;
    if (by) return Long.fromPairs([together(this.pairs[0], by), together(this.pairs[1], by)]);
    return Long.fromLanes((lane) => this.scalar(lane)[apart](count.scalar(lane)).node);
  }
}
