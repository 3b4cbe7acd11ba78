/**
 * A matrix unit works out each element of its result in steps, and each step adds a few products to the sum so far.
 * Dot products do one such step. The generations differ in how many products a step takes, and in what it rounds away.
 */

import type { ElementType } from "../../isa/index.ts";
import type { Int } from "../../values/index.ts";
import type { Setting } from "../vocabulary.ts";

/** A factor or a sum, as one or two dwords. Only the summation that made it knows what they mean. */
export type Parts = readonly Int[];

export interface Summation {
  readonly productsPerStep: number;
  /** Takes an element of A (side 0) or of B (side 1) from the low bits, once for all the products that it is in. */
  factor(bits: Parts, side: 0 | 1): Parts;
  /** The sum is a single, a double or an integer. One of a narrower type is held as a single. */
  step(products: readonly (readonly [Parts, Parts])[], sum: Parts): Parts;
}

/** What is summed, and under which modes. */
export interface SumSetting extends Setting {
  readonly factors: readonly [ElementType, ElementType];
  readonly result: ElementType;
  /** How many products there are in all. */
  readonly length: number;
  readonly saturates: boolean;
}
