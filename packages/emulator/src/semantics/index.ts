/** Finds what an arithmetic instruction means. */

import { integer } from "./integer.ts";
import type { Family, ScalarMeaning, VectorMeaning } from "./vocabulary.ts";

const vectorFamilies: readonly Family<VectorMeaning>[] = [integer];
const scalarFamilies: readonly Family<ScalarMeaning>[] = [];

function finder<Meaning>(families: readonly Family<Meaning>[]): (name: string) => Meaning | undefined {
  const found = new Map<string, Meaning | undefined>();
  const search = (name: string) => {
    for (const family of families) {
      const meaning = typeof family === "function" ? family(name) : family[name];
      if (meaning) return meaning;
    }
    return undefined;
  };
  return (name) => {
    if (!found.has(name)) found.set(name, search(name));
    return found.get(name);
  };
}

export const vectorMeaning = finder(vectorFamilies);
export const scalarMeaning = finder(scalarFamilies);
