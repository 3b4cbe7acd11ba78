/** IEEE arithmetic in one format under the mode register: rounding, flushing, and the output modifiers. */

import { type Bool, Double, type Floating, hostFunction, Int, type Long } from "../../values/index.ts";
import {
  type Family,
  type FloatMode,
  familyOf,
  type Rounding,
  type VectorMeaning,
  type VectorOperation,
} from "../vocabulary.ts";
import { fusedMultiplyAdd } from "./exact.ts";
import {
  DOUBLE,
  type Format,
  HALF,
  largestFinite,
  powerOfTwo,
  type Range,
  SINGLE,
  smallestNormal,
} from "./formats.ts";

const ROUNDINGS: readonly Rounding[] = ["nearest", "up", "down", "zero"];

/** The mode of an instruction that knows no denormals. */
export const FLUSHING: Partial<FloatMode> = { flushInputs: true, flushResults: true };

const exactPath = hostFunction(
  "exact multiply-add",
  ["double", "double", "double", "int", "int", "int", "int"],
  "double",
  (a, b, c, scale, precision, maxExponent, rounding) =>
    fusedMultiplyAdd(a, b, c, scale, { precision, maxExponent }, ROUNDINGS[rounding] ?? "nearest"),
);

/**
 * A sum that is exact or else has its last bit set. Rounding that to two bits fewer gives what rounding the
 * exact sum would.
 */
function addToOdd(a: Double, b: Double): Double {
  const sum = a.add(b);
  const bPart = sum.sub(a);
  const error = a.sub(sum.sub(bPart)).add(b.sub(bPart));
  const isInexact = error.abs().gt(0);
  const isTooLarge = isInexact.and(error.bits.high.xor(sum.bits.high).ltSigned(0));
  const truncated = isTooLarge.select(sum.bits.sub(1), sum.bits);
  return Double.fromBits(isInexact.select(truncated.or(1), truncated));
}

/** The same for a double that is narrowed to a float. */
function narrowToOdd<T extends Floating<T>>({ carrier }: Format<T>, value: Double): T {
  const near = carrier.fromDouble(value);
  const [before, after] = [value.abs(), carrier.toDouble(near).abs()];
  const truncated = carrier.topWord(near).add(after.gt(before).bits);
  return carrier.withTopWord(near, truncated.or(after.gt(before).or(after.lt(before)).bits.and(1)));
}

/**
 * The arithmetic methods give a value that {@link result} rounds as it should be, though for halves it may have
 * more bits until then.
 */
export class FloatUnit<T extends Floating<T>> {
  readonly format: Format<T>;
  readonly op: VectorOperation;
  readonly mode: FloatMode;

  constructor(format: Format<T>, op: VectorOperation, fixed: Partial<FloatMode> = {}) {
    this.format = format;
    this.op = op;
    this.mode = { ...op.mode[format.mode], ...fixed };
  }

  /** For an instruction that ignores part of the mode register. */
  with(fixed: Partial<FloatMode>): FloatUnit<T> {
    return new FloatUnit(this.format, this.op, { ...this.mode, ...fixed });
  }

  constant(value: number): T {
    return this.format.carrier.of(value);
  }

  source(index: number): T {
    const value = this.format.read(this.op, index);
    return this.mode.flushInputs ? this.flush(value) : value;
  }

  add(a: T, b: T): T {
    return this.isNearest ? a.add(b) : this.exact(a, this.constant(1), b);
  }

  sub(a: T, b: T): T {
    return this.isNearest ? a.sub(b) : this.add(a, b.neg());
  }

  mul(a: T, b: T): T {
    const product = this.isNearest ? a.mul(b) : this.exact(a, b, this.neutral);
    return this.unlessTiny(product, a, b, this.neutral);
  }

  fma(a: T, b: T, c: T): T {
    return this.unlessTiny(this.fused(a, b, c), a, b, c);
  }

  /** `(a × b + c) × 2^scale` in the lanes where `isScaled` holds, still with one rounding. */
  scaledFma(a: T, b: T, c: T, isScaled: Bool, scale: Int): T {
    const { toDouble, fromDouble } = this.format.carrier;
    const plain = this.fused(a, b, c);
    const scaled = exactPath.where(
      isScaled,
      toDouble(plain),
      toDouble(a),
      toDouble(b),
      toDouble(c),
      scale,
      ...this.settings,
    );
    return plain.except(isScaled, fromDouble(scaled));
  }

  ldexp(value: T, exponent: Int): T {
    if (!this.isNearest) return this.exact(value, this.constant(1), this.neutral, exponent);
    const { carrier } = this.format;
    const most = carrier.maxExponent;
    // A step down stops short of the denormals, so that only the last step can round.
    const stride = (left: Int) =>
      left.gtSigned(most).select(most, left.ltSigned(1 - most).select(1 - most + carrier.precision, 0));
    const first = stride(exponent);
    const second = stride(exponent.sub(first));
    const last = exponent
      .sub(first)
      .sub(second)
      .maxSigned(1 - most)
      .minSigned(most);
    return [first, second, last].reduce((scaled, step) => scaled.mul(powerOfTwo(carrier, step)), value);
  }

  /** A double that holds a narrower or equally wide number, or any double if this is not the half format. */
  convert(value: Double): T {
    if (this.isNearest) return this.format.carrier.fromDouble(value);
    const neutral = this.format.carrier.toDouble(this.neutral);
    return this.format.carrier.fromDouble(
      exactPath(value, Double.of(1), neutral, Int.of(0), ...this.settings),
    );
  }

  fromInteger(value: Int, isSigned: boolean): T {
    const from = isSigned ? "fromSigned" : "fromUnsigned";
    return this.isNearest ? this.format.carrier[from](value) : this.convert(Double[from](value));
  }

  /** An intermediate value, as if it had been written to a register. */
  rounded(value: T): T {
    const rounded = this.format.round(value);
    return this.mode.flushResults ? this.flush(rounded) : rounded;
  }

  result(computed: T): Int | Long {
    const { instruction, traits, mode } = this.op;
    let value = this.saturated(computed);
    const mayScale = traits.alwaysScalesResults || (this.mode.flushResults && !mode.ieee);
    if (instruction.scale && mayScale) value = this.saturated(this.scaled(value, instruction.scale));
    else if (this.mode.flushResults) value = this.rounded(value);
    if (instruction.clamp)
      value = value.isNaN().select(mode.dx10Clamp ? this.constant(0) : value, value.max(0).min(1));
    return this.format.bits(value);
  }

  /** Where the mode register says so, a half that has overflowed becomes the largest finite one. */
  saturated(value: T, hasOverflowed = value.abs().lt(Number.POSITIVE_INFINITY)): T {
    if (!this.op.mode.saturateHalves || this.format.precision !== HALF.precision) return value;
    const limit = largestFinite(this.format);
    return hasOverflowed.select(value.min(limit).max(-limit), value);
  }

  /** An output modifier scales the rounded result. It takes zeros and denormals to +0, and makes no denormals. */
  private scaled(value: T, scale: number): T {
    const normal = this.flush(this.format.round(value)).add(0);
    const vanishes = normal.abs().lt(smallestNormal(this.format) / scale);
    return vanishes.select(normal.mul(0), this.mul(normal, this.constant(scale)));
  }

  private fused(a: T, b: T, c: T): T {
    const { carrier, precision } = this.format;
    if (!this.isNearest) return this.exact(a, b, c);
    if (precision === carrier.precision && this.op.host.fusesMultiplyAdd()) return a.fusedMultiplyAdd(b, c);
    if (precision === DOUBLE.precision) return this.exact(a, b, c);
    const sum = addToOdd(carrier.toDouble(a).mul(carrier.toDouble(b)), carrier.toDouble(c));
    return precision === carrier.precision ? carrier.fromDouble(sum) : narrowToOdd(this.format, sum);
  }

  /**
   * The multiplier decides what to flush while a result still has its full precision. So it also flushes some results
   * that would round up to the smallest normal number, if they were rounded as denormals are.
   */
  private unlessTiny(result: T, a: T, b: T, c: T): T {
    if (!this.mode.flushResults) return result;
    const least = smallestNormal(this.format);
    const isTiny = this.exact(a, b, c, Int.of(1))
      .abs()
      .lt(2 * least);
    return result.except(this.format.round(result).abs().eq(least), isTiny.select(result.mul(0), result));
  }

  private get isNearest(): boolean {
    return this.mode.rounding === "nearest";
  }

  /** The zero that changes nothing when it is added, not even another zero's sign. */
  private get neutral(): T {
    return this.constant(this.mode.rounding === "down" ? 0 : -0);
  }

  private get settings(): [Int, Int, Int] {
    const { precision, maxExponent }: Range = this.format;
    return [Int.of(precision), Int.of(maxExponent), Int.of(ROUNDINGS.indexOf(this.mode.rounding))];
  }

  private exact(a: T, b: T, c: T, scale = Int.of(0)): T {
    const { toDouble, fromDouble } = this.format.carrier;
    return fromDouble(exactPath(toDouble(a), toDouble(b), toDouble(c), scale, ...this.settings));
  }

  private flush(value: T): T {
    const { carrier } = this.format;
    const zero = carrier.withTopWord(carrier.of(0), carrier.topWord(value).and(0x80000000));
    return value.abs().lt(smallestNormal(this.format)).select(zero, value);
  }
}

export const WIDTHS = [16, 32, 64] as const;
export type Width = (typeof WIDTHS)[number];

/** Something that is computed alike in every format. */
export type InAnyFormat<Result> = <T extends Floating<T>>(unit: FloatUnit<T>) => Result;

/** Runs `compute` in the format with this many bits. */
export function inFormat<Result = ReturnType<VectorMeaning>>(
  bits: Width,
  compute: InAnyFormat<Result>,
): (op: VectorOperation) => Result {
  if (bits === 64) return (op) => compute(new FloatUnit(DOUBLE, op));
  return (op) => compute(new FloatUnit(bits === 16 ? HALF : SINGLE, op));
}

/** A float-valued operation for each stem of a name such as `v_add_f32`. */
export type FloatOperations = Readonly<Record<string, <T extends Floating<T>>(unit: FloatUnit<T>) => T>>;

export function floatFamily(operations: FloatOperations): () => Family<VectorMeaning> {
  return () =>
    familyOf(Object.entries(operations), ([stem, compute]) =>
      familyOf(WIDTHS, (bits) => ({
        [`v_${stem}_f${bits}`]: inFormat(bits, (unit) => unit.result(compute(unit))),
      })),
    );
}
