/** Cuts a region into the runs that a probe hears of. `trace/run.ts` says what the probe may rely on. */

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

/** Gives the number of instructions in each run, by the offset at which it starts. */
export function findRuns(
  steps: readonly Step[],
  entries: readonly number[],
  variant: Pick<Variant, "isIndexing">,
): Map<number, number> {
  const lengths = new Map<number, number>();
  let start: number | undefined;
  for (const { offset, instruction } of steps) {
    if (start === undefined || entries.includes(offset) || isIndexed(instruction, variant)) start = offset;
    lengths.set(start, (lengths.get(start) ?? 0) + 1);
    if (endsRun(instruction)) start = undefined;
  }
  return lengths;
}
