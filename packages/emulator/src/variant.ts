/** What a wave's code is translated for, packed into one dword that the dispatcher can match a wave against. */

import {
  type Generation,
  type Instruction,
  RememberingDecoder,
  type Target,
  TRAITS,
  type Traits,
  type WaveSize,
} from "./isa/index.ts";
import { memo } from "./memo.ts";
import type { FloatMode, Mode, Rounding } from "./semantics/vocabulary.ts";

export interface Variant extends Target {
  readonly traits: Traits;
  readonly mode: Mode;
  /** gfx9's index mode is on. */
  readonly isIndexing: boolean;
  /** gfx9's `s_setvskip` has switched the vector instructions off. */
  readonly skipsVectors: boolean;
  /** The workgroup has one thread, as start-up code has, so the code is made to be quick to translate. */
  readonly isSingleLane: boolean;
  /** The code assumes nothing about the stack or about scalar loads, since such an assumption has failed. */
  readonly isDeoptimised: boolean;
  /** The code tells a probe what it does. */
  readonly isPrecise: boolean;
  /** The launch has so many waves that more work on their translation pays. */
  readonly isNumerous: boolean;
  /** The code is precise, and also tells of each run of instructions. */
  readonly isTraced: boolean;
}

const GENERATIONS = Object.keys(TRAITS) as Generation[];
const ROUNDINGS: readonly Rounding[] = ["nearest", "up", "down", "zero"];

/** The manuals' "Mode Register". Each field has two bits for singles, then two for doubles and halves. */
export const ModeField = { rounding: 0x0f, denormals: 0xf0 } as const;
export const ModeBit = {
  dx10Clamp: 1 << 8,
  ieee: 1 << 9,
  saturateHalves: 1 << 23,
  indexing: 1 << 27,
  skipsVectors: 1 << 28,
} as const;
const KEEPS_INPUTS = 0x10;
const KEEPS_RESULTS = 0x20;

/** The bits of the mode register that change what instructions compute. `Field.isa` takes some of the others. */
export const FLOAT_MODE_BITS = Object.values({ ...ModeField, ...ModeBit }).reduce((all, bits) => all | bits);
const SRAM_ECC = 1 << 10;
const WAVE64 = 1 << 11;
const GENERATION_SHIFT = 12;
const GENERATION_MASK = 15;
export const ISA_BITS = SRAM_ECC | WAVE64 | (GENERATION_MASK << GENERATION_SHIFT);
export const SINGLE_LANE = 1 << 16;
export const DEOPTIMISED = 1 << 17;
/** This is set for the waves that a probe is to hear. It may change whenever the wave is not running. */
export const PRECISE = 1 << 18;
export const NUMEROUS = 1 << 22;
export const TRACED = 1 << 20;

/** The result is never zero. */
export function packIsa(generation: Generation, waveSize: WaveSize, correctsErrors = false): number {
  const features = (waveSize === 64 ? WAVE64 : 0) | (correctsErrors ? SRAM_ECC : 0);
  return ((GENERATIONS.indexOf(generation) + 1) << GENERATION_SHIFT) | features;
}

export function waveSizeOf(bits: number): WaveSize {
  return bits & WAVE64 ? 64 : 32;
}

export const unpackVariant = memo((bits: number): Variant => {
  const generation = GENERATIONS[((bits >> GENERATION_SHIFT) & GENERATION_MASK) - 1] as Generation;
  const traits = TRAITS[generation];
  const has = (bit: number) => (bits & bit) !== 0;
  const floatMode = (shift: number): FloatMode => ({
    rounding: ROUNDINGS[(bits >> shift) & 3] as Rounding,
    flushInputs: !has(KEEPS_INPUTS << shift),
    flushResults: !has(KEEPS_RESULTS << shift),
  });
  return {
    generation,
    traits,
    waveSize: waveSizeOf(bits),
    correctsErrors: has(SRAM_ECC),
    mode: {
      single: floatMode(0),
      double: floatMode(2),
      dx10Clamp: has(ModeBit.dx10Clamp) || !traits.hasIeeeAndClampModes,
      ieee: has(ModeBit.ieee) || !traits.hasIeeeAndClampModes,
      saturateHalves: has(ModeBit.saturateHalves),
    },
    isIndexing: has(ModeBit.indexing) && traits.hasIndexMode,
    skipsVectors: has(ModeBit.skipsVectors) && traits.hasIndexMode,
    isSingleLane: has(SINGLE_LANE),
    isDeoptimised: has(DEOPTIMISED),
    isPrecise: has(PRECISE),
    isNumerous: has(NUMEROUS),
    isTraced: has(TRACED),
  };
});

/** Whether code for this variant is worth regular runs, and can have them. */
export function mayHaveRegularRuns(variant: number): boolean {
  const { isNumerous, isPrecise, isDeoptimised, isIndexing, skipsVectors } = unpackVariant(variant);
  return isNumerous && !isPrecise && !isDeoptimised && !isIndexing && !skipsVectors;
}

/** Whether `s_setvskip` keeps the instruction from running: it is one of the vector unit, or of vector memory or LDS. */
export function isSkipped(
  { operation }: Instruction,
  { skipsVectors }: Pick<Variant, "skipsVectors">,
): boolean {
  if (!skipsVectors) return false;
  const { kind, memory, fence, traffic } = operation;
  if (memory) return memory.space !== "scalar";
  return kind === "lane" || kind === "wave" || fence?.cache === "vector" || traffic?.includes("lds") === true;
}

const decoders = memo((isa: number) => new RememberingDecoder(unpackVariant(isa)));

export const decoderFor = (variant: number): RememberingDecoder => decoders(variant & ISA_BITS);
