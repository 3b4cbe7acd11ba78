/** Says where the waves of a dispatch are, gathering those that have the same call stack. */

import type { Wave } from "../execute/wave.ts";
import { Status } from "../layout.ts";
import { counted } from "../numbers.ts";
import { callStackOf, type Locator } from "./locate.ts";
import type { ReportPart } from "./report.ts";
import { describeWaves } from "./text.ts";

/** A report lists this many places, the most crowded first. */
const MAX_PLACES = 12;

/** `activityOf` may say what a wave is doing, in words that lead up to its place. It is asked once for each place. */
export function whereabouts(
  waves: readonly Wave[],
  locator: Locator,
  activityOf?: (wave: Wave) => string | undefined,
): ReportPart[] {
  const crowds = new Map<string, { first: Wave; count: number }>();
  for (const wave of waves) {
    const stack = callStackOf(wave).join();
    const crowd = crowds.get(stack) ?? { first: wave, count: 0 };
    crowd.count++;
    crowds.set(stack, crowd);
  }
  const sorted = [...crowds.values()].sort((a, b) => b.count - a.count);
  const parts = sorted.slice(0, MAX_PLACES).map(({ first, count }): ReportPart => {
    const doing = activityOf?.(first) ?? (first.status === Status.atBarrier ? "at a barrier before" : "at");
    return { location: locator.locate(first), describe: (location) => describeWaves(count, doing, location) };
  });
  const others = sorted.slice(MAX_PLACES).reduce((sum, { count }) => sum + count, 0);
  return others > 0 ? [...parts, `${counted(others, "wave")} elsewhere`] : parts;
}
