/** Says where the waves of a dispatch are, gathering those that have the same call stack. */

import type { Wave } from "../execute/wave.ts";
import { Status } from "../layout.ts";
import { counted } from "../numbers.ts";
import { callStackOf, type Locator } from "./locate.ts";
import type { ReportPart } from "./report.ts";
import { describeWaves } from "./text.ts";

/** A report lists this many places, the most crowded first. */
const MAX_PLACES = 12;

/** What a wave is doing, in words that lead up to its place, and the call stack at which it does that. */
export interface Activity {
  readonly doing: () => string;
  readonly stack: readonly bigint[];
}

export function presentActivity(wave: Wave): Activity {
  return {
    doing: () => (wave.status === Status.atBarrier ? "at a barrier before" : "at"),
    stack: callStackOf(wave),
  };
}

export function whereabouts(
  waves: readonly Wave[],
  locator: Locator,
  activityOf = presentActivity,
): ReportPart[] {
  const crowds = new Map<string, Activity & { first: Wave; count: number }>();
  for (const wave of waves) {
    const activity = activityOf(wave);
    const crowd = crowds.get(activity.stack.join()) ?? { ...activity, first: wave, count: 0 };
    crowd.count++;
    crowds.set(activity.stack.join(), crowd);
  }
  const sorted = [...crowds.values()].sort((a, b) => b.count - a.count);
  const parts = sorted.slice(0, MAX_PLACES).map(({ first, count, doing, stack }): ReportPart => {
    const words = doing();
    return {
      location: locator.locate(first, { stack }),
      describe: (location) => describeWaves(count, words, location),
    };
  });
  const others = sorted.slice(MAX_PLACES).reduce((sum, { count }) => sum + count, 0);
  return others > 0 ? [...parts, `${counted(others, "wave")} elsewhere`] : parts;
}
