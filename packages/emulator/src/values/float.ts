import { choose, type Expression } from "../wasm/expression.ts";
import { f32x4, f64x2, type Instruction, i32x4, shuffle } from "../wasm/instructions.ts";
import { Bool, Int, LANES, type Lanes } from "./int.ts";
import { evenDwords, Long, type Pairs } from "./long.ts";

type Unary = "abs" | "neg" | "sqrt" | "ceil" | "floor" | "trunc" | "nearest";
type Binary = "add" | "sub" | "mul" | "div" | "min" | "max";
type Comparison = "eq" | "ne" | "lt" | "le" | "gt" | "ge";

const upperPair = shuffle(2, 3, 2, 3);
const joinLowerPairs = shuffle(0, 1, 4, 5);

/**
 * IEEE arithmetic as WebAssembly has it: rounding to nearest, denormals kept, NaN payloads unspecified, and `min`
 * and `max` that pass a NaN on. The GPU's modes are the business of the semantics.
 */
export abstract class Floating<Self> implements Lanes<Self> {
  abstract lane(index: number): Expression;
  abstract blend(condition: Bool, otherwise: Self | number): Self;
  /** Takes `rare` in the lanes where `condition` holds, and does not compute it if there are none. */
  abstract except(condition: Bool, rare: Self): Self;
  /** Rounds once only if `hasFusedMultiplyAdd()`, and must not be used otherwise. */
  abstract fusedMultiplyAdd(factor: Self, addend: Self): Self;
  /** Towards zero, saturating, with 0 for a NaN. */
  abstract toUnsigned(): Int;
  abstract toSigned(): Int;
  protected abstract unary(name: Unary): Self;
  protected abstract binary(name: Binary, other: Self | number): Self;
  protected abstract compare(name: Comparison, other: Self | number): Bool;

  isNaN(): Bool {
    return this.compare("ne", this as unknown as Self);
  }

  abs(): Self {
    return this.unary("abs");
  }

  neg(): Self {
    return this.unary("neg");
  }

  sqrt(): Self {
    return this.unary("sqrt");
  }

  ceil(): Self {
    return this.unary("ceil");
  }

  floor(): Self {
    return this.unary("floor");
  }

  trunc(): Self {
    return this.unary("trunc");
  }

  nearest(): Self {
    return this.unary("nearest");
  }

  add(other: Self | number): Self {
    return this.binary("add", other);
  }

  sub(other: Self | number): Self {
    return this.binary("sub", other);
  }

  mul(other: Self | number): Self {
    return this.binary("mul", other);
  }

  div(other: Self | number): Self {
    return this.binary("div", other);
  }

  min(other: Self | number): Self {
    return this.binary("min", other);
  }

  max(other: Self | number): Self {
    return this.binary("max", other);
  }

  eq(other: Self | number): Bool {
    return this.compare("eq", other);
  }

  ne(other: Self | number): Bool {
    return this.compare("ne", other);
  }

  lt(other: Self | number): Bool {
    return this.compare("lt", other);
  }

  le(other: Self | number): Bool {
    return this.compare("le", other);
  }

  gt(other: Self | number): Bool {
    return this.compare("gt", other);
  }

  ge(other: Self | number): Bool {
    return this.compare("ge", other);
  }
}

const bitsOf = new DataView(new ArrayBuffer(8));

/** A single-precision float in each lane. */
export class Float extends Floating<Float> {
  declare readonly node: Expression;

  constructor(node: Expression) {
    super();
    this.node = node;
  }

  static of(value: Float | number): Float {
    if (typeof value !== "number") return value;
    bitsOf.setFloat32(0, value);
    return Float.fromBits(Int.of(bitsOf.getUint32(0)));
  }

  static fromBits(bits: Int): Float {
    return new Float(bits.node);
  }

  static fromUnsigned(value: Int): Float {
    return new Float(f32x4.convert_i32x4_u(value.node));
  }

  static fromSigned(value: Int): Float {
    return new Float(f32x4.convert_i32x4_s(value.node));
  }

  static fromLanes(lane: (index: number) => Expression): Float {
    let node = f32x4.splat(lane(0));
    for (const index of LANES.slice(1)) node = f32x4.replace(node, index, lane(index));
    return new Float(node);
  }

  get bits(): Int {
    return new Int(this.node);
  }

  lane(index: number): Expression {
    return f32x4.extract(this.node, index);
  }

  blend(condition: Bool, otherwise: Float | number): Float {
    return Float.fromBits(this.bits.blend(condition, Float.of(otherwise).bits));
  }

  except(condition: Bool, rare: Float): Float {
    return new Float(choose(condition.any().node, rare.blend(condition, this).node, this.node));
  }

  fusedMultiplyAdd(factor: Float, addend: Float): Float {
    return new Float(f32x4.relaxed_madd(this.node, factor.node, addend.node));
  }

  toUnsigned(): Int {
    return new Int(i32x4.trunc_sat_f32x4_u(this.node));
  }

  toSigned(): Int {
    return new Int(i32x4.trunc_sat_f32x4_s(this.node));
  }

  /** This is quicker, but needs relaxed SIMD, and gives anything at all for a value that does not fit. */
  toSignedInRange(): Int {
    return new Int(i32x4.relaxed_trunc_f32x4_s(this.node));
  }

  toDouble(): Double {
    return widen(f64x2.promote_low_f32x4, this.node);
  }

  protected unary(name: Unary): Float {
    return new Float(f32x4[name](this.node));
  }

  protected binary(name: Binary, other: Float | number): Float {
    return new Float(f32x4[name](this.node, Float.of(other).node));
  }

  protected compare(name: Comparison, other: Float | number): Bool {
    return new Bool(f32x4[name](this.node, Float.of(other).node));
  }
}

function widen(convertLowerPair: Instruction, node: Expression): Double {
  return new Double([convertLowerPair(node), convertLowerPair(upperPair(node, node))]);
}

/** A double-precision float in each lane. */
export class Double extends Floating<Double> {
  declare readonly pairs: Pairs;

  constructor(pairs: Pairs) {
    super();
    this.pairs = pairs;
  }

  static of(value: Double | number): Double {
    if (typeof value !== "number") return value;
    bitsOf.setFloat64(0, value);
    return Double.fromBits(Long.of(bitsOf.getBigUint64(0)));
  }

  static fromBits(bits: Long): Double {
    return new Double(bits.pairs);
  }

  static fromUnsigned(value: Int): Double {
    return widen(f64x2.convert_low_i32x4_u, value.node);
  }

  static fromSigned(value: Int): Double {
    return widen(f64x2.convert_low_i32x4_s, value.node);
  }

  static fromLanes(lane: (index: number) => Expression): Double {
    const pair = (first: number) => f64x2.replace(f64x2.splat(lane(first)), 1, lane(first + 1));
    return new Double([pair(0), pair(2)]);
  }

  get bits(): Long {
    return Long.fromPairs(this.pairs);
  }

  lane(index: number): Expression {
    return f64x2.extract(this.pairs[index >> 1] as Expression, index & 1);
  }

  blend(condition: Bool, otherwise: Double | number): Double {
    return Double.fromBits(this.bits.blend(condition, Double.of(otherwise).bits));
  }

  except(condition: Bool, rare: Double): Double {
    const any = condition.any().node;
    return new Double(this.apply((usual, mixed) => choose(any, mixed, usual), rare.blend(condition, this)));
  }

  fusedMultiplyAdd(factor: Double, addend: Double): Double {
    return new Double(this.apply(f64x2.relaxed_madd, factor, addend));
  }

  toUnsigned(): Int {
    return new Int(joinLowerPairs(...this.apply(i32x4.trunc_sat_f64x2_u)));
  }

  toSigned(): Int {
    return new Int(joinLowerPairs(...this.apply(i32x4.trunc_sat_f64x2_s)));
  }

  toFloat(): Float {
    return new Float(joinLowerPairs(...this.apply(f32x4.demote_f64x2)));
  }

  protected unary(name: Unary): Double {
    return new Double(this.apply(f64x2[name]));
  }

  protected binary(name: Binary, other: Double | number): Double {
    return new Double(this.apply(f64x2[name], Double.of(other)));
  }

  protected compare(name: Comparison, other: Double | number): Bool {
    return new Bool(evenDwords(...this.apply(f64x2[name], Double.of(other))));
  }

  private apply(instruction: Instruction, ...others: Double[]): Pairs {
    const pair = (i: 0 | 1) => instruction(this.pairs[i], ...others.map((other) => other.pairs[i]));
    return [pair(0), pair(1)];
  }
}
