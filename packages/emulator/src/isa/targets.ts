import { EmulatorError } from "../error.ts";

/** An instruction set with its own opcode table. Processors of one generation encode alike. */
export type Generation =
  "gfx900" | "gfx906" | "gfx908" | "gfx90a" | "gfx942" | "gfx950" | "gfx10.3" | "gfx11" | "gfx12";

const PROCESSORS: readonly (readonly [RegExp, Generation])[] = [
  [/^(gfx90[029c]|gfx9-generic)$/, "gfx900"],
  [/^gfx90[46]$/, "gfx906"],
  [/^gfx908$/, "gfx908"],
  [/^gfx90a$/, "gfx90a"],
  [/^(gfx94[0-2]|gfx9-4-generic)$/, "gfx942"],
  [/^gfx950$/, "gfx950"],
  [/^(gfx103[0-6]|gfx10-3-generic)$/, "gfx10.3"],
  [/^(gfx110[0-3]|gfx115[0-4]|gfx11-generic)$/, "gfx11"],
  [/^(gfx120[01]|gfx12-generic)$/, "gfx12"],
];

/** Those processors, in words for a message. */
export const EMULATED_TARGETS =
  "gfx900 to gfx90c, gfx940 to gfx942, gfx950, gfx103x, gfx110x, gfx115x and gfx120x";

/** The generation of a processor such as `gfx1030` or `gfx11-generic`, if it is one that can be decoded. */
export function generationOf(processor: string): Generation | undefined {
  return PROCESSORS.find(([pattern]) => pattern.test(processor))?.[1];
}

export function requireGeneration(processor: string): Generation {
  const generation = generationOf(processor);
  if (generation) return generation;
  throw new EmulatorError(
    "UNSUPPORTED_TARGET",
    `the emulator runs ${EMULATED_TARGETS}, but not ${processor}`,
  );
}

export type WaveSize = 32 | 64;

export interface Target {
  readonly generation: Generation;
  readonly waveSize: WaveSize;
  /** Error correction is on. A load then writes whole registers, so one of 16 bits clears the other half. */
  readonly correctsErrors?: boolean;
}
