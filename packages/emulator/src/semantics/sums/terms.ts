/**
 * Arithmetic for the units that line their terms up on a grid, a power of two, and add them as integers. WebAssembly
 * cannot shift each lane by its own count, so a term stays a float and is multiplied instead.
 */

import type { ElementType, Traits } from "../../isa/index.ts";
import { type Bool, Double, Float, Int } from "../../values/index.ts";
import { biasedExponent, DOUBLE, powerOfTwo, SINGLE } from "../float/formats.ts";
import type { Setting } from "../vocabulary.ts";
import { leastExponentOf } from "./elements.ts";
import type { Parts } from "./summation.ts";

/** `significand × 2^exponent`. An infinity or a NaN is its own significand. */
export interface Term {
  readonly significand: Float;
  readonly exponent: Int;
  /** The significand has been multiplied by the power of two already. */
  readonly isWhole?: boolean;
}

/** Cuts towards zero a value that fits in an integer, unless it is not finite, when the result does not matter. */
export type Cut = (value: Float) => Int;

/** A host that fuses has all of relaxed SIMD. */
export const cutOn = ({ host }: Setting): Cut =>
  host.fusesMultiplyAdd() ? (value) => value.toSignedInRange() : (value) => value.toSigned();

/** Whether a single holds every product of two such numbers, so that one power of two can put them all on a grid. */
export const staysWhole = (type: ElementType): boolean => type !== "bf16" && type !== "xf32";

/** The exponent of a zero factor. It keeps a zero product from setting the grid. */
const NO_EXPONENT = -1000;
/** The exponent of a whole factor that is not finite. It shows in the grid, even if the other factor is zero. */
const SPECIAL_EXPONENT = 2000;
/** A term that is further than this below the grid rounds as it would here, and here a float still holds it. */
const FARTHEST = -60;

export const twoTo = (exponent: Int): Float => powerOfTwo(SINGLE.carrier, exponent);

/** The significand is below 2, and a denormal has the exponent of the smallest normal number. */
export function termOf(value: Float, leastExponent = -126): Term {
  const exponent = biasedExponent(SINGLE.carrier, value).sub(127).maxSigned(leastExponent).minSigned(127);
  // A float has no normal 2^-127.
  return { significand: value.mul(twoTo(Int.of(1).sub(exponent))).mul(0.5), exponent };
}

export function factorOf(value: Float, type: ElementType, traits: Traits): Parts {
  const leastExponent = leastExponentOf(type, traits);
  const { significand, exponent } = termOf(value, leastExponent);
  if (!staysWhole(type)) return [significand.bits, value.eq(0).select(NO_EXPONENT, exponent)];
  const field = biasedExponent(SINGLE.carrier, value);
  const ordinary = field.sub(127).maxSigned(leastExponent);
  // No such factor is a denormal single. Masks are quicker than choices, and the exponents need only be far off.
  return [
    value.bits,
    ordinary.add(field.eq(0).bits.and(NO_EXPONENT)).add(field.eq(255).bits.and(SPECIAL_EXPONENT)),
  ];
}

/** It is exact, since no factor has more than 11 bits. */
export function productOf([a, b]: readonly [Parts, Parts], type: ElementType): Term {
  const [significand, exponent] = a as [Int, Int];
  const [otherSignificand, otherExponent] = b as [Int, Int];
  return {
    significand: Float.fromBits(significand).mul(Float.fromBits(otherSignificand)),
    exponent: exponent.add(otherExponent),
    isWhole: staysWhole(type),
  };
}

export const largestExponent = (terms: readonly Pick<Term, "exponent">[]): Int =>
  terms.map(({ exponent }) => exponent).reduce((most, exponent) => most.maxSigned(exponent));

export const total = (values: readonly Int[]): Int => values.reduce((sum, value) => sum.add(value));

/** How many times 2^grid the term is, with the fraction still on. */
export const onGrid = ({ significand, exponent, isWhole }: Term, grid: Int): Float =>
  significand.mul(twoTo(isWhole ? grid.neg().minSigned(127) : exponent.sub(grid).maxSigned(FARTHEST)));

/** A sum that is `units × 2^exponent`. */
export interface Fixed {
  readonly units: Int;
  readonly exponent: Int;
}

/** Rounds down to a grid that is no finer than the sum's own. A float cannot hold all its bits, so they go in two parts. */
export function coarsened({ units, exponent }: Fixed, grid: Int, cut: Cut): Int {
  const part = (bits: Int) => onGrid({ significand: Float.fromSigned(bits), exponent }, grid);
  return cut(part(units.and(-0x100)).floor()).add(cut(part(units.and(0xff))));
}

/** On other grids, a step of whole terms meets no infinity or NaN, and a denormal makes no difference to it. */
export const isExtreme = (grid: Int): Bool => grid.abs().gtSigned(100);

/** The nearest single. Where that may be denormal or infinite, `narrow` is given the exact value to round. */
export function toSingle({ units, exponent }: Fixed, narrow: (exact: Double, scale: Double) => Float): Float {
  const moderate = exponent.maxSigned(-126).minSigned(127);
  const scale = powerOfTwo(DOUBLE.carrier, exponent.maxSigned(-512));
  return Float.fromSigned(units)
    .mul(twoTo(moderate))
    .except(moderate.eq(exponent).or(units.eq(0)).not(), narrow(Double.fromSigned(units), scale));
}

/** Infinities and NaNs among the terms decide the result, as they would in plain arithmetic. */
export function unlessSpecial(result: Float, products: readonly Float[], sum: Float): Float {
  const plain = products.reduce((all, product) => all.add(product)).add(sum);
  return result.except(plain.abs().lt(Number.POSITIVE_INFINITY).not(), plain);
}
