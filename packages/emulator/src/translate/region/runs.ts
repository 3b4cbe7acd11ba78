/** Cuts a region into the stretches and runs that a probe hears of. `trace/run.ts` says what the probe may rely on. */

import type { Instruction } from "../../isa/index.ts";
import { Slot } from "../../layout.ts";
import type { Variant } from "../../variant.ts";
import { slotOf } from "../register-numbers.ts";
import type { Step } from "./scan.ts";

/** Whether `m0` may be added to the numbers of its registers. */
export function isIndexed({ operation }: Instruction, { isIndexing }: Pick<Variant, "isIndexing">): boolean {
  return operation.implicit === "m0" || (isIndexing && operation.kind !== "scalar");
}

function endsRun(instruction: Instruction): boolean {
  const { kind, writesExec } = instruction.operation;
  if (kind === "control" || instruction.kind === "memory" || writesExec) return true;
  const slots = instruction.kind === "alu" ? instruction.dst.map(slotOf) : [];
  return slots.includes(Slot.exec) || slots.includes(Slot.exec + 1);
}

/** A store to a mailbox takes the wave out of its region, and it comes back at the next instruction. */
function endsStretch({ operation: { kind, memory } }: Instruction): boolean {
  if (!memory) return kind === "control";
  return memory.action !== "load" && memory.space !== "lds" && memory.space !== "scratch";
}

/** Gives the number of instructions in each piece, by the offset at which it starts. */
function cut(
  steps: readonly Step[],
  starts: (step: Step) => boolean,
  ends: (instruction: Instruction) => boolean,
): Map<number, number> {
  const lengths = new Map<number, number>();
  let start: number | undefined;
  for (const step of steps) {
    if (start === undefined || starts(step)) start = step.offset;
    lengths.set(start, (lengths.get(start) ?? 0) + 1);
    if (ends(step.instruction)) start = undefined;
  }
  return lengths;
}

/** The lengths of a region's stretches and runs, by the offsets at which they start. */
export type Cuts = Record<"stretch" | "run", ReadonlyMap<number, number>>;

export function findCuts(
  steps: readonly Step[],
  entries: readonly number[],
  variant: Pick<Variant, "isIndexing">,
): Cuts {
  const isEntry = ({ offset }: Step) => entries.includes(offset);
  return {
    stretch: cut(steps, isEntry, endsStretch),
    run: cut(steps, (step) => isEntry(step) || isIndexed(step.instruction, variant), endsRun),
  };
}
