/**
 * Finds the lane values that are arithmetic progressions over the wave, as thread IDs and most addresses are. One scalar
 * then stands for all the lanes. A rule that holds only for some values, such as those that do not carry part of the way
 * along the wave, has them checked when the code runs.
 */

import type { WaveSize } from "../../isa/index.ts";
import { Scalar } from "../../values/index.ts";
import { evenDwords, oddDwords } from "../../values/long.ts";
import type { Expression, Operator } from "../../wasm/expression.ts";
import { type Instruction, i32x4, i64x2, v128 } from "../../wasm/instructions.ts";

/** Strides go from zero up to this, so that a wave's span is far from wrapping around. */
export const MAX_STRIDE = 2 ** 20;

/** Lane `n` has `first() + n * stride`, modulo 2^32. */
export interface Progression {
  readonly stride: number;
  /** The value, if it is the same in every lane and known while translating. */
  readonly constant?: number | undefined;
  /** The first call emits the code for it, and the checks of all that it assumes. */
  first(): Scalar;
}

/** The code that runs ahead of the lanes. */
export interface Prologue {
  readonly waveSize: WaveSize;
  hold(value: Scalar): Scalar;
  assume(...conditions: Scalar[]): void;
}

type Found = Progression | undefined;
type Rule = (all: Progressions, operands: readonly Expression[]) => Found;
type BinaryRule = (all: Progressions, a: Progression, b: Progression) => Found;

export class Progressions {
  readonly prologue: Prologue;
  readonly #known = new Map<Expression, Found>();
  readonly #emitted = new Map<Progression, Scalar>();

  constructor(prologue: Prologue) {
    this.prologue = prologue;
  }

  /** Gives the analysis a starting point: a register's row, or a scalar that is the same for the whole wave. */
  define(node: Expression, stride: number, first: () => Scalar): void {
    this.#known.set(node, this.create(stride, first));
  }

  of(node: Expression): Found {
    const { constant, operator, operands } = node;
    if (constant !== undefined) return { stride: 0, constant, first: () => Scalar.of(constant) };
    if (!this.#known.has(node)) this.#known.set(node, RULES.get(operator)?.(this, operands));
    return this.#known.get(node);
  }

  /** Whether using this progression would cost no more checks. */
  isChecked(progression: Progression): boolean {
    return this.#emitted.has(progression);
  }

  create(stride: number, compute: () => Scalar): Found {
    if (stride < 0 || stride > MAX_STRIDE) return undefined;
    const first = () => {
      const value = this.#emitted.get(progression) ?? this.prologue.hold(compute());
      this.#emitted.set(progression, value);
      return value;
    };
    const progression: Progression = { stride, first };
    return progression;
  }

  /** How far the last lane's value is from the first's. */
  span({ stride }: Progression): number {
    return stride * (this.prologue.waveSize - 1);
  }

  /** The first value, on the assumption that the bits above its low `bits` are the same in every lane. */
  firstWithin(progression: Progression, bits = 32): Scalar {
    const [first, mask] = [progression.first(), 2 ** bits - 1];
    if (progression.stride > 0) this.prologue.assume(first.and(mask).le(mask - this.span(progression)));
    return first;
  }

  /** The first value, on the assumption that the values rise all the way when they are read with this signedness. */
  firstRising(progression: Progression, isSigned: boolean): Scalar {
    if (!isSigned || progression.stride === 0) return this.firstWithin(progression);
    this.prologue.assume(progression.first().leSigned(2 ** 31 - 1 - this.span(progression)));
    return progression.first();
  }
}

const binary =
  (rule: BinaryRule): Rule =>
  (all, operands) => {
    const a = all.of(operands[0] as Expression);
    const b = a && all.of(operands[1] as Expression);
    return a && b && rule(all, a, b);
  };

/** The rule sees the operand with the greater stride first, or else the one that is not a constant. */
const commutative = (rule: BinaryRule) =>
  binary((all, a, b) =>
    a.stride < b.stride || a.constant !== undefined ? rule(all, b, a) : rule(all, a, b),
  );

const ifUniform =
  (compute: (...operands: Scalar[]) => Scalar): Rule =>
  (all, operands) => {
    const found = operands.map((operand) => all.of(operand));
    if (!found.every((each): each is Progression => each?.stride === 0)) return undefined;
    return all.create(0, () => compute(...found.map((each) => each.first())));
  };

/** A comparison gives all ones where it holds. */
const asMask = (holds: Scalar) => Scalar.of(0).sub(holds);

const multiply: BinaryRule = (all, a, b) => {
  if (b.stride > 0 || (a.stride > 0 && b.constant === undefined)) return undefined;
  return all.create(a.stride * (b.constant ?? 0), () => a.first().mul(b.first()));
};

const shiftLeft = binary((all, value, count) => {
  if (value.stride > 0 && count.constant === undefined) return undefined;
  return all.create(value.stride * 2 ** ((count.constant ?? 0) & 31), () => value.first().shl(count.first()));
});

const shiftRight = (shift: "shr" | "shrSigned") =>
  binary((all, value, count) => {
    if (value.stride === 0) return all.create(0, () => value.first()[shift](count.first()));
    if (count.constant === undefined) return undefined;
    const bits = count.constant & 31;
    if (value.stride % 2 ** bits === 0)
      return all.create(value.stride >> bits, () => all.firstRising(value, shift !== "shr")[shift](bits));
    // Either every bit that varies is shifted out, or the result is a staircase.
    return all.span(value) < 2 ** bits
      ? all.create(0, () => all.firstWithin(value, bits)[shift](bits))
      : undefined;
  });

const lowestBit = (value: number) => (value === 0 ? 32 : 31 - Math.clz32(value & -value));

/** A progression survives if the other operand treats all the bits that vary alike: it keeps them, or it fixes them. */
const bitwise = (operation: "and" | "or" | "xor") =>
  commutative((all, value, mask) => {
    if (value.stride === 0) return all.create(0, () => value.first()[operation](mask.first()));
    if (mask.stride > 0) return undefined;
    const lowest = lowestBit(value.stride);
    if (mask.constant === undefined)
      return operation === "or" ? disjointOr(all, value, mask, lowest) : undefined;

    const isSet = ((mask.constant >>> lowest) & 1) === 1;
    const bits = lowestBit((isSet ? ~mask.constant : mask.constant) & (-1 << lowest));
    if (all.span(value) >= 2 ** bits || (operation === "xor" && isSet)) return undefined;
    const keeps = isSet === (operation === "and");
    return all.create(keeps ? value.stride : 0, () => all.firstWithin(value, bits)[operation](mask.first()));
  });

/** Compilers write an `or` for a sum whose terms share no bits, such as a block's start and a thread's ID. */
function disjointOr(all: Progressions, value: Progression, other: Progression, lowest: number): Found {
  const bits = 32 - Math.clz32(all.span(value));
  return all.create(value.stride, () => {
    const varying = 2 ** bits - 2 ** lowest;
    all.prologue.assume(other.first().and(varying).isZero());
    return all.firstWithin(value, bits).or(other.first());
  });
}

/** Two straight lines that are in the same order at both ends of the wave are in that order all the way. */
const order = (compare: `${"lt" | "le" | "gt" | "ge"}${"" | "Signed"}`) =>
  binary((all, a, b) =>
    all.create(0, () => {
      const isSigned = compare.endsWith("Signed");
      const [left, right] = [all.firstRising(a, isSigned), all.firstRising(b, isSigned)];
      const holds = left[compare](right);
      if (a.stride !== b.stride)
        all.prologue.assume(
          left
            .add(all.span(a))
            [compare](right.add(all.span(b)))
            .eq(holds),
        );
      return asMask(holds);
    }),
  );

/** The assumption is that two lines of different slopes do not meet within the wave. */
const equality = (compare: "eq" | "ne") =>
  commutative((all, a, b) =>
    all.create(0, () => {
      const gap = b.first().sub(a.first());
      if (a.stride !== b.stride) all.prologue.assume(gap.gt(all.span(a) - all.span(b)));
      return asMask(a.first()[compare](b.first()));
    }),
  );

const operatorOf = (instruction: Instruction): Operator => instruction().operator;

/** A 64-bit product is taken apart by two shuffles, whose operands are the products of lanes 0 and 1, and of 2 and 3. */
const ofProduct =
  (rule: (isSigned: boolean) => BinaryRule): Rule =>
  (all, [low, high]) => {
    const isSigned = low?.operator === operatorOf(i64x2.extmul_low_s);
    const isProduct = isSigned || low?.operator === operatorOf(i64x2.extmul_low_u);
    const isWhole = high?.operator === operatorOf(isSigned ? i64x2.extmul_high_s : i64x2.extmul_high_u);
    return isProduct && isWhole ? commutative(rule(isSigned))(all, high.operands) : undefined;
  };

const highProduct =
  (isSigned: boolean): BinaryRule =>
  (all, a, b) => {
    const low = multiply(all, a, b);
    const widen = (value: Scalar) => (isSigned ? value.resizeSigned(64) : value.resize(64));
    const first = (low: Progression) => {
      all.firstWithin(low);
      return widen(all.firstRising(a, isSigned)).mul(widen(b.first())).high;
    };
    return low && all.create(0, () => first(low));
  };

const RULES = new Map<Operator, Rule>(
  (
    [
      [i32x4.splat, (all, [value]) => all.of(value as Expression)],
      [i32x4.add, binary((all, a, b) => all.create(a.stride + b.stride, () => a.first().add(b.first())))],
      [i32x4.sub, binary((all, a, b) => all.create(a.stride - b.stride, () => a.first().sub(b.first())))],
      [i32x4.mul, commutative(multiply)],
      [evenDwords, ofProduct(() => multiply)],
      [oddDwords, ofProduct(highProduct)],
      [i32x4.shl, shiftLeft],
      [i32x4.shr_u, shiftRight("shr")],
      [i32x4.shr_s, shiftRight("shrSigned")],
      [v128.and, bitwise("and")],
      [v128.or, bitwise("or")],
      [v128.xor, bitwise("xor")],
      [v128.not, ifUniform((value) => value.not())],
      [v128.bitselect, ifUniform((ones, zeros, mask) => ones.xor(zeros).and(mask).xor(zeros))],
      [i32x4.eq, equality("eq")],
      [i32x4.ne, equality("ne")],
      [i32x4.lt_u, order("lt")],
      [i32x4.le_u, order("le")],
      [i32x4.gt_u, order("gt")],
      [i32x4.ge_u, order("ge")],
      [i32x4.lt_s, order("ltSigned")],
      [i32x4.le_s, order("leSigned")],
      [i32x4.gt_s, order("gtSigned")],
      [i32x4.ge_s, order("geSigned")],
    ] satisfies [Instruction, Rule][]
  ).map(([instruction, rule]) => [operatorOf(instruction), rule]),
);
