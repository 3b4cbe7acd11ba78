/** Finds what an arithmetic instruction means. */

import { memo } from "../memo.ts";
import { bits } from "./bits.ts";
import { compare } from "./compare.ts";
import { elementwise, floatDots, integerDots } from "./elementwise.ts";
import { floatArithmetic, mixedFormats } from "./float/arithmetic.ts";
import { conversions, plainConversions } from "./float/conversions.ts";
import { division } from "./float/division.ts";
import { floatExtremes } from "./float/extremes.ts";
import { angleReduction, transcendental } from "./float/transcendental.ts";
import { integer } from "./integer.ts";
import { scalar } from "./scalar.ts";
import { short, shortArithmetic, shortLogic } from "./short.ts";
import { asScalar, type Family, type ScalarMeaning, type VectorMeaning } from "./vocabulary.ts";

const vectorFamilies: readonly Family<VectorMeaning>[] = [
  integer,
  bits,
  short,
  conversions,
  mixedFormats,
  elementwise,
  angleReduction,
  compare,
  floatArithmetic,
  floatExtremes,
  plainConversions,
  division,
  transcendental,
  shortArithmetic,
  shortLogic,
  floatDots,
  integerDots,
];

/** The scalar unit's floats are the vector unit's. */
function scalarFloats(name: string): ScalarMeaning | undefined {
  const meaning = /_f(16|32)/.test(name) ? vectorMeaning(name.replace("s_", "v_")) : undefined;
  return meaning && asScalar(meaning);
}

const scalarFamilies: readonly Family<ScalarMeaning>[] = [scalar, scalarFloats];

function finder<Meaning>(families: readonly Family<Meaning>[]): (name: string) => Meaning | undefined {
  return memo((name: string) => {
    for (const family of families) {
      const meaning = typeof family === "function" ? family(name) : family[name];
      if (meaning) return meaning;
    }
    return undefined;
  });
}

export const vectorMeaning = finder(vectorFamilies);
export const scalarMeaning = finder(scalarFamilies);

/** Whether the manuals only bound an instruction's result, so that hardware may give other bits. */
export const isApproximate = (name: string): boolean =>
  [transcendental, floatDots].some((family) => family(name));
