/** A compiler makes an atomic of one or two bytes from an update of their whole dword, which keeps the other bytes. */

import type { MemoryInstruction, Operand, WaveView } from "@gpu/emulator";

const FIRST_AGPR = 256;

/** Gives the bits of its dword that each lane means to change. */
export type Changes = (wave: WaveView) => number[];

function inEachLane(bits: (wave: WaveView, lane: number) => number): Changes {
  return (wave) => {
    const lanes: number[] = [];
    for (let lane = 0; lane < wave.size; lane++) lanes.push(bits(wave, lane) | 0);
    return lanes;
  };
}

function registerOf(operand: Operand | undefined): number | undefined {
  if (operand?.kind === "vgpr") return operand.index;
  return operand?.kind === "agpr" ? FIRST_AGPR + operand.index : undefined;
}

/** Returns nothing for an instruction that cannot be such an update. */
export function changesOf({ operation, data }: MemoryInstruction): Changes | undefined {
  const [value, expected] = [registerOf(data[0]), registerOf(data[1])];
  const update = operation.memory?.update;
  if (value === undefined) return undefined;
  if (update === "or_b32" || update === "xor_b32")
    return inEachLane((wave, lane) => wave.vector(value, lane));
  if (update === "and_b32") return inEachLane((wave, lane) => ~wave.vector(value, lane));
  if (update !== "cmpswap_b32" || expected === undefined) return undefined;
  return inEachLane((wave, lane) => wave.vector(value, lane) ^ wave.vector(expected, lane));
}
