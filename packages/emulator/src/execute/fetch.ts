import type { Instruction } from "../isa/index.ts";
import type { Memory } from "../memory/memory.ts";
import { decoderFor } from "../variant.ts";

/** Nothing if some of the instruction's bytes are not there. */
export function decodeAt(memory: Memory, pc: number, variant: number): Instruction | undefined {
  return decoderFor(variant).decode(memory, pc);
}
