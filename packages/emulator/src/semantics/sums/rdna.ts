/**
 * How RDNA 3 and 4 add products of narrow floats, in dot products and matrix instructions alike. The rules are those that
 * AMD's rocjitsu inferred from a gfx1100 and a gfx1201. Neither obeys the mode register's rounding or flushing.
 */

import { type Double, Float, type Int } from "../../values/index.ts";
import { biasedExponent, HALF, largestFinite, SINGLE } from "../float/formats.ts";
import { floatFrom, flushed, leastExponentOf } from "./elements.ts";
import type { Summation, SumSetting } from "./summation.ts";
import {
  coarsened,
  cutOn,
  type Fixed,
  factorOf,
  isExtreme,
  largestExponent,
  onGrid,
  productOf,
  staysWhole,
  type Term,
  termOf,
  toSingle,
  total,
  twoTo,
  unlessSpecial,
} from "./terms.ts";

/** The grid is this far below the largest product's exponent, or that of the sum so far, whichever makes it coarser. */
const PRODUCT_BITS = 24;
const SUM_BITS = 26;

interface Rule {
  readonly productsPerStep: number;
  /** Whether singles and bfloat16s can be denormal. Halves always can. */
  readonly keepsDenormals: boolean;
  add(products: readonly Term[], sum: Term): Fixed;
}

const gridOf = (products: readonly Term[], sum: Term): Int =>
  largestExponent(products).sub(PRODUCT_BITS).maxSigned(sum.exponent.sub(SUM_BITS));

/** A half is rounded straight from the exact total. Folding the last bits into one lets a single stand for that. */
function toHalf({ units, exponent }: Fixed, saturates: boolean): Float {
  const odd = units.and(63).add(63).or(units).and(-64);
  const exact = toSingle(
    {
      units: units
        .abs()
        .ltSigned(2 ** 24)
        .select(units, odd),
      exponent,
    },
    () => Float.of(0),
  );
  const limit = largestFinite(HALF);
  return HALF.round(saturates ? exact.min(limit).max(-limit) : exact).add(0);
}

function summation(
  { factors, result, traits, mode }: SumSetting,
  { productsPerStep, keepsDenormals, add }: Rule,
): Summation {
  const kept = (value: Float) => (keepsDenormals ? value : flushed(value));
  const narrow = (units: Double, scale: Double): Float => {
    if (keepsDenormals) return units.mul(scale).toFloat().add(0);
    const rounded = units.toFloat().toDouble().mul(scale);
    return rounded
      .abs()
      .lt(2 ** -126)
      .select(Float.of(0), rounded.toFloat());
  };
  const rounded = (exact: Fixed): Float => {
    if (result === "f16") return toHalf(exact, mode.saturateHalves);
    const nearest = toSingle(exact, narrow);
    return result === "bf16" ? Float.fromBits(nearest.bits.and(0xffff_0000)) : nearest;
  };
  return {
    productsPerStep,
    factor([bits], side) {
      const value = floatFrom(factors[side], bits as Int, traits);
      return factorOf(staysWhole(factors[side]) ? value : kept(value), factors[side], traits);
    },
    step(pairs, [bits]) {
      const products = pairs.map((pair) => productOf(pair, factors[0]));
      const sum = Float.fromBits(bits as Int);
      const exact = add(products, termOf(kept(sum), leastExponentOf(result, traits)));
      const significands = products.map(({ significand }) => significand);
      const general = unlessSpecial(rounded(exact), significands, sum);
      if (!staysWhole(factors[0]) || result !== "f32") return [general.bits];
      // Nearly every step can take this shorter way to the same result.
      const whole = {
        significand: sum,
        exponent: biasedExponent(SINGLE.carrier, sum).sub(127),
        isWhole: true,
      };
      const { units, exponent } = add(products, whole);
      return [Float.fromSigned(units).mul(twoTo(exponent)).except(isExtreme(exponent), general).bits];
    },
  };
}

/**
 * RDNA 3 cuts each term towards zero. It negates a product whose sign is not that of the sum so far by flipping its bits
 * alone, so each such product, even a zero, comes out one unit too large.
 */
export function onesComplement(setting: SumSetting): Summation {
  const cut = cutOn(setting);
  return summation(setting, {
    productsPerStep: 2,
    keepsDenormals: false,
    add(products, sum) {
      const exponent = gridOf(products, sum);
      const magnitude = (term: Term) => cut(onGrid(term, exponent)).abs();
      const opposes = ({ significand }: Term) => significand.bits.xor(sum.significand.bits).shrSigned(31);
      const units = total([
        magnitude(sum),
        ...products.map((product) => magnitude(product).xor(opposes(product))),
      ]);
      const sign = sum.significand.bits.shrSigned(31);
      return { units: units.xor(sign).sub(sign), exponent };
    },
  });
}

/** RDNA 4 rounds down. It first adds the products that share a dword, on a grid of their own. */
export function groupedRoundingDown(setting: SumSetting): Summation {
  const { factors, result, length } = setting;
  const cut = cutOn(setting);
  const group = factors[0] === "fp8" || factors[0] === "bf8" ? 4 : 2;
  const groupSum = (products: readonly Term[]): Fixed => {
    const exponent = largestExponent(products).sub(PRODUCT_BITS);
    return {
      units: total(products.map((product) => cut(onGrid(product, exponent).floor()))),
      exponent,
    };
  };
  return summation(setting, {
    productsPerStep: Math.min(length, 2 * group),
    keepsDenormals: true,
    add(products, sum) {
      const exponent = gridOf(products, sum);
      const groups = Array.from({ length: products.length / group }, (_, index) =>
        groupSum(products.slice(index * group, (index + 1) * group)),
      );
      // A sum so far that is all below the grid is dropped and not rounded down, except on a fine grid of halves.
      const old = onGrid(sum, exponent);
      const isDropped = old.abs().lt(1);
      const counts = (result === "f16" ? isDropped.and(exponent.gtSigned(-14)) : isDropped).not();
      const units = total([
        counts.select(cut(old.floor()), 0),
        ...groups.map((each) => coarsened(each, exponent, cut)),
      ]);
      return { units, exponent };
    },
  });
}
