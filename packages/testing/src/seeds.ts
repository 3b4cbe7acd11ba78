/** The seeds under which a test runs when it is to meet several orders of waves. */

import { defaultLaunchFlags, LAUNCH_FLAGS } from "./flags/launch.ts";
import { takeFlag } from "./flags/table.ts";
import type { Test } from "./test.ts";

const DEFAULT_FIRST_SEED = 1;

/** The seeds count up from the test's own. Its other flags may be another loader's, so unknown ones are skipped. */
export function firstSeedOf({ flags = [] }: Test): number {
  const [words, known] = [[...flags], defaultLaunchFlags()];
  while (words.length > 0) if (!takeFlag(words, LAUNCH_FLAGS, known)) words.shift();
  return known.seed ?? DEFAULT_FIRST_SEED;
}

export function withSeed(test: Test, seed: number): Test {
  return { ...test, flags: [...(test.flags ?? []), "--seed", `${seed}`] };
}
