/** What a translation depends on besides its bytes, packed into one dword that a wave can be matched against. */

import type { Generation, WaveSize } from "./isa/index.ts";
import type { FloatMode, Mode, Rounding } from "./semantics/vocabulary.ts";

export interface Variant {
  readonly generation: Generation;
  readonly waveSize: WaveSize;
  readonly mode: Mode;
  /** The workgroup has one thread, as start-up code has, so looking for patterns among lanes is not worth its code. */
  readonly isSingleLane: boolean;
  /** Nothing is assumed about the stack: see `stack.ts`. */
  readonly isDeoptimised: boolean;
}

const GENERATIONS: readonly Generation[] = ["gfx90a", "gfx942", "gfx10.3", "gfx11", "gfx12"];
const ROUNDINGS: readonly Rounding[] = ["nearest", "up", "down", "zero"];

export const ModeBit = { dx10Clamp: 1 << 8, ieee: 1 << 9, saturateHalves: 1 << 23 } as const;
/** The bits of the mode register that change what instructions compute. The ISA takes some of the others. */
export const FLOAT_MODE_BITS = 0xff | ModeBit.dx10Clamp | ModeBit.ieee | ModeBit.saturateHalves;
const WAVE64 = 1 << 12;
const GENERATION_SHIFT = 13;
export const ISA_BITS = WAVE64 | (7 << GENERATION_SHIFT);
export const SINGLE_LANE = 1 << 16;
export const DEOPTIMISED = 1 << 17;
/** Set in `Field.isa` of the waves that a probe is to hear. It may change whenever the wave is not running. */
export const PRECISE = 1 << 18;

/** Never zero. */
export function packIsa(generation: Generation, waveSize: WaveSize): number {
  return ((GENERATIONS.indexOf(generation) + 1) << GENERATION_SHIFT) | (waveSize === 64 ? WAVE64 : 0);
}

export function waveSizeOf(bits: number): WaveSize {
  return bits & WAVE64 ? 64 : 32;
}

export function unpackVariant(bits: number): Variant {
  const generation = GENERATIONS[((bits >> GENERATION_SHIFT) & 7) - 1] as Generation;
  const floatMode = (shift: number): FloatMode => ({
    rounding: ROUNDINGS[(bits >> shift) & 3] as Rounding,
    flushInputs: (bits & (0x10 << shift)) === 0,
    flushResults: (bits & (0x20 << shift)) === 0,
  });
  // gfx12 has dropped these two bits, and behaves as if they were set.
  const isSet = (bit: number) => generation === "gfx12" || (bits & bit) !== 0;
  return {
    generation,
    waveSize: waveSizeOf(bits),
    isSingleLane: (bits & SINGLE_LANE) !== 0,
    isDeoptimised: (bits & DEOPTIMISED) !== 0,
    mode: {
      single: floatMode(0),
      double: floatMode(2),
      dx10Clamp: isSet(ModeBit.dx10Clamp),
      ieee: isSet(ModeBit.ieee),
      saturateHalves: (bits & ModeBit.saturateHalves) !== 0,
    },
  };
}
