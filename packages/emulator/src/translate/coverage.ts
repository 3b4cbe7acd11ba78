import type { Generation, Instruction, WaveSize } from "../isa/index.ts";
import { packIsa, unpackVariant } from "../variant.ts";
import { Region } from "./region.ts";
import { Routines } from "./routines.ts";

const KEEP_DENORMALS = 0xf0;
let routines: Routines | undefined;

/**
 * Why an instruction is not emulated, completing "<mnemonic> …", or nothing if it is. It finds out by translating
 * the instruction, so it cannot disagree with a run.
 */
export function refusalOf(
  instruction: Instruction,
  generation: Generation,
  waveSize: WaveSize,
): string | undefined {
  const unused = () => {};
  routines ??= new Routines({ access: unused, readClock: unused }, false);
  return new Region(unpackVariant(packIsa(generation, waveSize) | KEEP_DENORMALS), routines).refusal(
    instruction,
  );
}
