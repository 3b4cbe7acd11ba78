/** What the emulator's suites share. */

/** One processor with waves of 32 lanes, and one with 64. */
export const EMULATED_TARGETS = ["gfx1030", "gfx942"] as const;

export const geometricMean = (values: readonly number[]) =>
  values.reduce((product, value) => product * value, 1) ** (1 / values.length);
