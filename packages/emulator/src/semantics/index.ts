/** Every meaning, by its kind and by the name of its operation. */

import { memo } from "../memo.ts";
import { atomics, type Update } from "./atomics.ts";
import { bits } from "./bits.ts";
import { compare } from "./compare.ts";
import { crossLane } from "./cross-lane.ts";
import { dotProducts, elementwise } from "./elementwise.ts";
import { floatArithmetic, mixedFormats } from "./float/arithmetic.ts";
import { byteConversions } from "./float/bytes.ts";
import { conversions, plainConversions } from "./float/conversions.ts";
import { division } from "./float/division.ts";
import { floatExtremes } from "./float/extremes.ts";
import { angleReduction, transcendental } from "./float/transcendental.ts";
import { integer } from "./integer.ts";
import { scalarOfBothWidths, scalarOfOneWidth } from "./scalar.ts";
import { short, shortArithmetic } from "./short.ts";
import type { Family, ScalarMeaning, VectorMeaning, WaveMeaning } from "./vocabulary.ts";

/** A family that is made by a loop is given as a function, so that a run that never needs it does not pay for it. */
type Listed<Meaning> = Family<Meaning> | (() => Family<Meaning>);

export class Meanings<Meaning> {
  readonly #families: readonly Listed<Meaning>[];
  readonly #resolve = memo((family: Listed<Meaning>) => (typeof family === "function" ? family() : family));

  constructor(...families: Listed<Meaning>[]) {
    this.#families = families;
  }

  /** The instruction table names only meanings that exist, and a test holds it to that. */
  readonly of = memo((name: string): Meaning => {
    for (const family of this.#families) {
      const meaning = this.#resolve(family)[name];
      if (meaning) return meaning;
    }
    throw new Error(`${name} has no meaning; run npm run generate`);
  });

  count(name: string): number {
    return this.#families.filter((family) => name in this.#resolve(family)).length;
  }
}

export const scalarMeanings = new Meanings<ScalarMeaning>(scalarOfOneWidth, scalarOfBothWidths);

export const laneMeanings = new Meanings<VectorMeaning>(
  integer,
  bits,
  short,
  conversions,
  mixedFormats,
  elementwise,
  dotProducts,
  angleReduction,
  compare,
  shortArithmetic,
  floatArithmetic,
  plainConversions,
  floatExtremes,
  division,
  byteConversions,
  transcendental,
);

export const waveMeanings = new Meanings<WaveMeaning>(crossLane);

export const atomicUpdates = new Meanings<Update>(atomics);
