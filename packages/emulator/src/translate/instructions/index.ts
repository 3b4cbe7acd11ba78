/** Sends each instruction to the translator for its kind. */

import type { AluInstruction, Instruction, OperationKind } from "../../isa/index.ts";
import { laneMeanings, Meanings, scalarMeanings, waveMeanings } from "../../semantics/index.ts";
import { NotEmulated } from "../../semantics/vocabulary.ts";
import { isSkipped } from "../../variant.ts";
import { fence } from "../../wasm/instructions.ts";
import type { Context } from "../context.ts";
import { reachesOtherThreads, translateMemory } from "../memory/index.ts";
import { observeMemory, observeWait } from "../probing.ts";
import { translateScalar, translateVector } from "./alu.ts";
import { type ControlMeaning, control } from "./control.ts";
import { globalSync } from "./global-sync.ts";
import { hardwareRegisters } from "./hardware-registers.ts";
import { indexed, inIndexMode } from "./indexed.ts";
import { translateMatrix } from "./matrix.ts";
import { translateWholeWave } from "./whole-wave.ts";

const controlMeanings = new Meanings<ControlMeaning>(control, hardwareRegisters, indexed, globalSync);

/** The kind of each meaning that an operation has. The instruction table is made from this. */
export function kindsOfMeaning(name: string): OperationKind[] {
  const all = { scalar: scalarMeanings, lane: laneMeanings, wave: waveMeanings, control: controlMeanings };
  return Object.entries(all).flatMap(([kind, meanings]) => Array(meanings.count(name)).fill(kind));
}

function translateLanes(context: Context, instruction: AluInstruction): void {
  if (instruction.operation.kind === "wave") translateWholeWave(context, instruction);
  else translateVector(context, [instruction]);
}

function translateAlu(context: Context, instruction: AluInstruction): void {
  const { kind, name, traffic } = instruction.operation;
  if (traffic) context.observe();
  if (instruction.matrix) translateMatrix(context, instruction, instruction.matrix);
  else if (kind === "control") controlMeanings.of(name)(context, instruction);
  else if (kind === "scalar") translateScalar(context, instruction);
  // What goes through the LDS crossbar is no part of the vector unit, so it is never indexed.
  else if (context.isIndexing && !traffic) inIndexMode(context, instruction, translateLanes);
  else translateLanes(context, instruction);
}

/** Throws {@link NotEmulated}. */
export function translateInstruction(context: Context, instruction: Instruction): void {
  if (isSkipped(instruction, context)) return;
  switch (instruction.kind) {
    case "alu":
      translateAlu(context, instruction);
      break;
    case "dual":
      translateVector(context, instruction.halves);
      break;
    case "memory":
      observeMemory(context, instruction);
      translateMemory(context, instruction);
      break;
    case "wait":
      observeWait(context, instruction);
      // Every access is complete by now, but the CPU may yet reorder them.
      if (!context.host.isStronglyOrdered) context.code.emit(fence());
      break;
    case "fence":
      context.observe();
      if (instruction.fence.cache === "vector" && reachesOtherThreads(instruction.fence.scope))
        context.code.emit(fence());
      break;
    case "hint":
      break;
    case "refused":
      throw new NotEmulated(`is ${instruction.reason}, and those are not emulated`);
    case "illegal":
      context.endRun();
      context.stop({
        kind: "trap",
        message: `illegal instruction: ${instruction.mnemonic}, on ${context.generation}`,
      });
  }
}
