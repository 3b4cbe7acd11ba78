import { Random } from "./random.ts";

export interface Target {
  readonly arch: string;
  readonly waveSize: 32 | 64;
}

/** A seed decides everything about a case, so its number is enough to run it again. */
export interface Case extends Target {
  readonly seed: number;
  readonly generator: "csmith" | "lanes";
  readonly flags: readonly string[];
}

const rdna = (arch: string): Target[] => [
  { arch, waveSize: 32 },
  { arch, waveSize: 64 },
];

const TARGETS: readonly Target[] = [
  { arch: "gfx90a", waveSize: 64 },
  { arch: "gfx942", waveSize: 64 },
  ...["gfx1030", "gfx1100", "gfx1201"].flatMap(rdna),
  { arch: "gfx1151", waveSize: 32 },
  { arch: "gfx10-3-generic", waveSize: 32 },
  { arch: "gfx11-generic", waveSize: 32 },
  { arch: "gfx12-generic", waveSize: 32 },
  { arch: "gfx9-4-generic", waveSize: 64 },
];

/** A processor with its default wave size. */
export const targetOf = (arch: string): Target => ({ arch, waveSize: arch.startsWith("gfx9") ? 64 : 32 });

const LEVELS = ["-O0", "-O1", "-O2", "-O3", "-Os"];

/** Consecutive seeds go round the targets and the levels, whose counts have no common factor. */
export function caseOf(seed: number, target = TARGETS[seed % TARGETS.length] as Target): Case {
  const random = new Random(seed);
  return {
    ...target,
    seed,
    generator: random.oneIn(3) ? "csmith" : "lanes",
    flags: [LEVELS[seed % LEVELS.length] as string, ...(random.oneIn(2) ? ["-munsafe-fp-atomics"] : [])],
  };
}

export const describeCase = ({ seed, generator, arch, waveSize, flags }: Case): string =>
  `${seed}: ${generator} on ${arch}, wave${waveSize}, ${flags.join(" ")}`;
