/**
 * A regular run is a second translation of some straight-line code, for waves that have every lane active and whose
 * addresses rise by a fixed stride. It works out each address once for the wave, and its loads, arithmetic and store
 * are one loop. A wave that fails one of its checks goes through the ordinary translation, which follows it.
 */

import type { Instruction } from "../../isa/index.ts";
import { Slot } from "../../layout.ts";
import { NotEmulated } from "../../semantics/vocabulary.ts";
import type { Context } from "../context.ts";
import { translateInstruction } from "../instructions/index.ts";
import type { Strides } from "../key.ts";
import type { Live } from "../region/liveness.ts";
import type { Registers } from "../region/registers.ts";
import type { Step } from "../region/scan.ts";
import { isVector, registerOf } from "../register-numbers.ts";
import { type RegularContext, translateRegularAccess } from "./access.ts";
import { IRREGULAR, RegularRegisters } from "./registers.ts";

/** Beyond this many results the loop would spend its time spilling. */
const MAX_PENDING_VECTORS = 16;

export interface RegularRun {
  readonly steps: readonly Step[];
  readonly strides: Strides;
}

/** A context whose registers can be exchanged for a while. */
type Region = Omit<Context, "registers"> & { registers: Registers };

/**
 * Finds the runs that are worth having, by the offset of their first step. It does so by translating them, so `scratch`
 * is left with code that is of no use. `strides` are the region's first, and each instruction updates the guess.
 */
export function planRegularRuns(
  scratch: Region,
  steps: readonly Step[],
  entries: readonly number[],
  strides: Strides,
): Map<number, RegularRun> {
  const runs = new Map<number, RegularRun>();
  for (let start = 0; start < steps.length; ) {
    const registers = new RegularRegisters(scratch.code, scratch.wave, scratch.waveSize, strides, () => {});
    scratch.registers = registers;
    let end = start;
    for (
      let step = steps[end];
      step && tryToJoin(scratch as RegularContext, step.instruction);
      step = steps[end]
    ) {
      const next = steps[++end];
      if (!next || entries.includes(next.offset)) break;
    }
    const { offset, instruction } = steps[start] as Step;
    if (registers.accessesMemory) runs.set(offset, { steps: steps.slice(start, end), strides });
    strides = end > start ? registers.strides : without(strides, instruction);
    start = Math.max(end, start + 1);
  }
  return runs;
}

/** Emits a run. `giveUp` emits the jump to its ordinary translation, and `live` is what may be read after it. */
export function emitRegularRun(
  region: Region,
  { steps, strides }: RegularRun,
  live: Live,
  giveUp: () => void,
): void {
  const ordinary = region.registers;
  const registers = new RegularRegisters(region.code, region.wave, region.waveSize, strides, giveUp);
  region.registers = registers;
  for (const { instruction } of steps) join(region as RegularContext, instruction);
  registers.setScalar(Slot.fuel, registers.scalar(Slot.fuel).sub(steps.length));
  registers.finish(live);
  region.registers = ordinary;
}

function tryToJoin(context: RegularContext, instruction: Instruction): boolean {
  if (context.registers.isClosed || context.registers.pendingVectors >= MAX_PENDING_VECTORS) return false;
  try {
    join(context, instruction);
    return true;
  } catch (error) {
    if (error === IRREGULAR || error instanceof NotEmulated) return false;
    throw error;
  }
}

function join(context: RegularContext, instruction: Instruction): void {
  const { kind, name, memory } = instruction.operation;
  // Every lane is active, so this branch is never taken.
  if (name === "s_cbranch_execz") return;
  if (instruction.kind === "memory" && memory?.space !== "scalar") {
    translateRegularAccess(context, instruction);
    return;
  }
  const isArithmetic = instruction.kind === "dual" || kind === "scalar" || kind === "lane";
  const isIdle = kind === "hint" || (kind === "wait" && context.host.isStronglyOrdered);
  const crossesLanes = instruction.kind === "alu" && instruction.dpp;
  if (crossesLanes || !(isArithmetic || isIdle || memory?.action === "load")) throw IRREGULAR;
  translateInstruction(context, instruction);
}

/** Nothing is known of what an instruction outside the runs writes. */
function without(strides: Strides, instruction: Instruction): Strides {
  const written =
    instruction.kind === "alu" ? instruction.dst : instruction.kind === "memory" ? [instruction.dst] : [];
  const rest = new Map(strides);
  for (const operand of written) {
    if (!operand || !isVector(operand)) continue;
    for (let dword = 0; dword < operand.dwords; dword++) rest.delete(registerOf(operand) + dword);
  }
  return rest;
}
