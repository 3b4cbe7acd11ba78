/** Decides which instructions are translated together. */

import type { Instruction } from "../isa/index.ts";
import { branchTarget, DEAD_ENDS, INTERRUPTIONS } from "./control.ts";

/** Larger regions make fewer modules, but more of what they hold is never run. */
const MAX_INSTRUCTIONS = 256;
/** How far ahead, in bytes, a branch may lead for the region to take up there after a dead end. */
const MAX_GAP = 256;

export interface Step {
  readonly pc: number;
  readonly instruction: Instruction;
}

/** Instructions in ascending order, not always adjacent, and the addresses among them that can be jumped to. */
export interface Extent {
  readonly steps: readonly Step[];
  readonly entries: readonly number[];
}

export interface CodeSource {
  /** Nothing if the bytes cannot be read. */
  decode(pc: number): Instruction | undefined;
  isTranslated(pc: number): boolean;
  /** Where the branches seen so far lead. Scanning adds to it. */
  readonly branchTargets: Set<number>;
  /** A wave may be preempted before each access to memory that other waves can see. */
  readonly preemptive: boolean;
}

export function isPreemptionPoint(instruction: Instruction): boolean {
  return instruction.kind === "memory" && ["global", "flat", "lds"].includes(instruction.space);
}

export function scan(start: number, source: CodeSource): Extent {
  const steps: Step[] = [];
  const targets = new Set([start]);
  let pc = start;
  // gfx9's index mode is followed while translating, so a region cannot end while it is on.
  let isIndexing = false;
  while (steps.length < MAX_INSTRUCTIONS * (isIndexing ? 4 : 1)) {
    const instruction = pc === start || !source.isTranslated(pc) ? source.decode(pc) : undefined;
    if (!instruction) break;
    steps.push({ pc, instruction });
    if (source.preemptive && isPreemptionPoint(instruction)) targets.add(pc);

    const { name, kind, size } = instruction;
    pc += size;
    const target = branchTarget(instruction, pc);
    if (target !== undefined) {
      targets.add(target);
      source.branchTargets.add(target);
    }
    if (INTERRUPTIONS.has(name)) targets.add(pc);
    if (name === "s_set_gpr_idx_on" || name === "s_set_gpr_idx_off") isIndexing = name.endsWith("on");
    if (DEAD_ENDS.has(name) || kind === "illegal" || kind === "refused") {
      const ahead = [...targets].filter((candidate) => candidate >= pc && candidate <= pc + MAX_GAP);
      if (ahead.length === 0) break;
      // What a short jump skips is often the head of the loop that it jumps into.
      if (name !== "s_branch" || !ahead.includes(target as number)) pc = Math.min(...ahead);
    }
  }
  return {
    steps,
    entries: steps
      .map((step) => step.pc)
      .filter((address) => targets.has(address) || source.branchTargets.has(address)),
  };
}
