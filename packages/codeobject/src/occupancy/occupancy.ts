export const OCCUPANCY_LIMITS = [
  "registers",
  "scalar-registers",
  "shared-memory",
  "barriers",
  "block-size",
] as const;

/** A resource that can limit how many of a kernel's waves are resident. */
export type OccupancyLimit = (typeof OCCUPANCY_LIMITS)[number];

/** How many of a kernel's waves can be resident at once: on each SIMD for AMD, on each SM for NVIDIA. */
export interface Occupancy {
  readonly waves: number;
  /** What the hardware has room for. */
  readonly maxWaves: number;
  /** Each resource that allows no more than `waves`. Empty at full occupancy. */
  readonly limitedBy: readonly OccupancyLimit[];
}

/** `allowed` says how many waves each resource has room for. */
export function tightest(
  maxWaves: number,
  allowed: readonly (readonly [OccupancyLimit, number])[],
): Occupancy {
  const waves = Math.min(maxWaves, ...allowed.map(([, count]) => count));
  const limits = waves < maxWaves ? allowed.filter(([, count]) => count === waves) : [];
  return { waves, maxWaves, limitedBy: limits.map(([limit]) => limit) };
}
