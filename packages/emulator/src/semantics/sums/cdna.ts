/**
 * How CDNA's matrix units add products of narrow floats, by the models of MMA-Sim (Xie and others, arXiv 2511.10909).
 * The last steps of CDNA 3 are as AMD's rocjitsu refined them against an MI300X.
 */

import { Double, Float, Int } from "../../values/index.ts";
import { biasedExponent, DOUBLE, powerOfTwo, SINGLE } from "../float/formats.ts";
import { floatFrom, flushed, leastExponentOf } from "./elements.ts";
import type { Parts, Summation, SumSetting } from "./summation.ts";
import {
  type Cut,
  coarsened,
  cutOn,
  type Fixed,
  factorOf,
  largestExponent,
  onGrid,
  productOf,
  staysWhole,
  type Term,
  termOf,
  total,
  twoTo,
  unlessSpecial,
} from "./terms.ts";

const single = ([bits]: Parts): Float => Float.fromBits(bits as Int);

/** CDNA 1 and 2 add the products that one lane supplies as a tree of singles. CDNA 2 has no denormals anywhere in it. */
export function pairwise({ factors, traits }: SumSetting, productsPerStep: number): Summation {
  const kept = (value: Float, leastExponent?: number) =>
    traits.sums === "cdna2" ? flushed(value, leastExponent) : value;
  const tree = (terms: readonly Float[]): Float => {
    const middle = terms.length / 2;
    return kept(
      middle < 1 ? (terms[0] as Float) : tree(terms.slice(0, middle)).add(tree(terms.slice(middle))),
    );
  };
  return {
    productsPerStep,
    factor: ([bits], side) => [
      kept(floatFrom(factors[side], bits as Int, traits), leastExponentOf(factors[side], traits)).bits,
    ],
    step(products, sum) {
      const added = tree(products.map(([a, b]) => single(a).mul(single(b))));
      // Products that are all negative zeros add up to a positive one.
      return [kept(kept(single(sum)).add(added.add(0))).bits];
    },
  };
}

/** Products keep this many bits below the largest one's exponent, and so does the sum so far. */
const FRACTION_BITS = 24;
/** Their total keeps this many, when it meets the sum so far. */
const WIDE_FRACTION_BITS = 32;

/** Cuts each product towards zero. */
function truncatedSum(products: readonly Term[], cut: Cut): Fixed {
  const exponent = largestExponent(products).sub(FRACTION_BITS);
  return { units: total(products.map((product) => cut(onGrid(product, exponent)))), exponent };
}

/** Products of 8-bit floats are summed in two groups, the even and the odd. */
function interleavedSum(products: readonly Term[], cut: Cut): Fixed {
  const groups = [0, 1].map((parity) =>
    truncatedSum(
      products.filter((_, index) => index % 2 === parity),
      cut,
    ),
  );
  const exponent = largestExponent(groups);
  return { units: total(groups.map((group) => coarsened(group, exponent, cut))), exponent };
}

/** Rounds `units × 2^exponent` down to 32 bits, counted from a denormal's first if it is one, and then to nearest. */
function roundedTwice(units: Double, exponent: Int): Float {
  const leading = biasedExponent(SINGLE.carrier, units.toFloat()).sub(127);
  const dropped = leading.maxSigned(Int.of(-126).sub(exponent)).sub(31).maxSigned(0);
  const kept = units.mul(twoTo(dropped.neg()).toDouble()).floor();
  return kept.mul(powerOfTwo(DOUBLE.carrier, exponent.add(dropped))).toFloat();
}

function accumulate(products: Fixed, sum: Term, dropsFarSum: boolean): Float {
  const grid = products.exponent.maxSigned(sum.exponent.sub(FRACTION_BITS));
  const fineGrid = grid.sub(WIDE_FRACTION_BITS - FRACTION_BITS);
  const scale = onGrid({ significand: Float.of(1), exponent: products.exponent }, fineGrid);
  const added = Double.fromSigned(products.units).mul(scale.toDouble()).floor();
  let old = onGrid(sum, grid).floor();
  if (dropsFarSum) old = sum.exponent.geSigned(grid.sub(1)).select(old, 0);
  return roundedTwice(added.add(old.mul(2 ** (WIDE_FRACTION_BITS - FRACTION_BITS)).toDouble()), fineGrid);
}

/** A product that a single could not hold counts as infinite. */
function overflowing({ significand, exponent }: Term): Float {
  const isTooLarge = exponent.sub(significand.abs().ge(2).bits).gtSigned(127);
  return isTooLarge.select(significand.mul(Number.POSITIVE_INFINITY), significand);
}

/** CDNA 3 adds a step's products to each other on one grid, and then their total to the sum so far. */
export function fusedRoundingDown(setting: SumSetting): Summation {
  const { factors, traits, length } = setting;
  const [type] = factors;
  const isByte = type === "fp8" || type === "bf8";
  return {
    productsPerStep: Math.min(length, isByte ? 16 : type === "xf32" ? 4 : 8),
    factor: ([bits], side) => factorOf(floatFrom(factors[side], bits as Int, traits), factors[side], traits),
    step(pairs, sum) {
      const products = pairs.map((pair) => productOf(pair, type));
      const added = (isByte ? interleavedSum : truncatedSum)(products, cutOn(setting));
      const old = termOf(single(sum));
      const result = accumulate(added, old, isByte);
      if (!staysWhole(type)) return [unlessSpecial(result, products.map(overflowing), single(sum)).bits];
      const wholes = products.map(({ significand }) => significand);
      const mayBeSpecial = largestExponent([added, old]).geSigned(127);
      return [result.except(mayBeSpecial, unlessSpecial(result, wholes, single(sum))).bits];
    },
  };
}
