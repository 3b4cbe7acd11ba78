/** Tells a leak from noise: a leak adds the same amount with every run. */
import type { Gauges } from "./gauges.ts";

/**
 * The slope that is no leak. V8 goes on compiling after the warm-up, ever more slowly, so `settling` is spread
 * over however many runs there are. The other gauges are counts, and may not grow at all.
 */
const NOISE: Partial<Record<keyof Gauges, { readonly perRun: number; readonly settling: number }>> = {
  residentKiB: { perRun: 24, settling: 8192 },
  heapKiB: { perRun: 1, settling: 768 },
  deviceKiB: { perRun: 0, settling: 16 },
};

/** The median of the slopes between all pairs of values (Theil and Sen), which a stray reading does not move. */
function slopeOf(values: readonly number[]): number {
  const slopes = values
    .flatMap((first, from) => values.slice(from + 1).map((second, gap) => (second - first) / (gap + 1)))
    .sort((a, b) => a - b);
  return slopes[slopes.length >> 1] ?? Number.NaN;
}

export interface Growth {
  readonly gauge: keyof Gauges;
  readonly perRun: number;
  readonly leaks: boolean;
}

/** How each gauge grew over readings that were taken at even intervals. */
export function growthOf(readings: readonly Gauges[], runsPerInterval: number): Growth[] {
  return (Object.keys(readings[0] ?? {}) as (keyof Gauges)[]).map((gauge) => {
    const values = readings.map((reading) => reading[gauge]);
    const runs = runsPerInterval * (values.length - 1);
    const noise = NOISE[gauge];
    const perRun = noise
      ? slopeOf(values) / runsPerInterval
      : ((values.at(-1) as number) - (values[0] as number)) / runs;
    const allowed = noise ? noise.perRun + noise.settling / runs : 0;
    return { gauge, perRun, leaks: !(perRun <= allowed) };
  });
}
