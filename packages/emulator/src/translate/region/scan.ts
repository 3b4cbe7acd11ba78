/** Decides which instructions are translated together, as one region. */

import { type CodeSource, type Instruction, isDirect, type Operation } from "../../isa/index.ts";
import { decoderFor } from "../../variant.ts";
import type { TranslationKey } from "../key.ts";

/** Larger regions make fewer modules, but more of what they hold is never run. */
const MAX_INSTRUCTIONS = 256;
/** How far ahead, in bytes, a branch may lead for the region to take up there after a dead end. */
const MAX_GAP = 256;

export interface Step {
  readonly offset: number;
  readonly instruction: Instruction;
}

/** What has been learnt of the code so far. It changes how regions are cut, and never what a wave does. */
export interface Survey {
  isTranslated(pc: number): boolean;
  /** Where the branches seen so far lead. Scanning adds to it. */
  readonly branchTargets: Set<number>;
}

/** Where a direct branch or call goes, given the place of the instruction after it. */
export function branchTarget(instruction: Instruction, next: number): number | undefined {
  const distance = instruction.kind === "alu" && isDirect(instruction.operation) && instruction.src[0];
  return distance && distance.kind === "constant" ? next + (Number(distance.value) | 0) : undefined;
}

/** Whether a wave never goes from this operation straight on to the next instruction of its region. */
export const isDeadEnd = ({ flow }: Operation): boolean =>
  flow === "jump" || flow === "indirectJump" || flow === "modeChange" || flow === "end";

const comesBack = ({ flow }: Operation) => flow === "pause" || flow === "call" || flow === "indirectCall";

export function isPreemptionPoint({ operation: { memory } }: Instruction): boolean {
  if (memory?.space === "scalar") return memory.action !== "load";
  return memory?.space === "global" || memory?.space === "flat" || memory?.space === "lds";
}

/** The code and the entries of a region that starts at `start`. Nothing if no instruction can be read there. */
export function scan(
  source: CodeSource,
  start: number,
  { variant, isRepeatable }: Pick<TranslationKey, "variant" | "isRepeatable">,
  survey: Survey,
): { code: Int32Array; entries: number[] } | undefined {
  const decoder = decoderFor(variant);
  const places: number[] = [];
  const targets = new Set([start]);
  let [pc, end] = [start, start];
  while (places.length < MAX_INSTRUCTIONS) {
    const instruction = pc === start || !survey.isTranslated(pc) ? decoder.decode(source, pc) : undefined;
    if (!instruction) break;
    places.push(pc);
    if (isRepeatable && isPreemptionPoint(instruction)) targets.add(pc);

    const { operation, size } = instruction;
    pc += size;
    end = pc;
    const target = branchTarget(instruction, pc);
    if (target !== undefined) {
      targets.add(target);
      survey.branchTargets.add(target);
    }
    if (comesBack(operation)) targets.add(pc);
    if (isDeadEnd(operation)) {
      const ahead = [...targets].filter((candidate) => candidate >= pc && candidate <= pc + MAX_GAP);
      if (ahead.length === 0) break;
      // What a short jump skips is often the head of the loop that it jumps into.
      if (operation.flow !== "jump" || !ahead.includes(target as number)) pc = Math.min(...ahead);
    }
  }
  if (end === start) return undefined;
  const code = new Int32Array((end - start) / 4);
  for (let dword = 0; dword < code.length; dword++) code[dword] = source.fetch(start + 4 * dword) ?? 0;
  const entries = places.filter((place) => targets.has(place) || survey.branchTargets.has(place));
  return { code, entries: entries.map((place) => place - start) };
}

/** The instructions of a region that its entries lead to, in ascending order. */
export function stepsOf(code: Int32Array, { variant, entries }: TranslationKey): Step[] {
  const decoder = decoderFor(variant);
  const source = { fetch: (offset: number) => code[offset / 4] };
  const steps: Step[] = [];
  let offset = 0;
  for (const entry of entries) {
    if (entry < offset) continue;
    offset = entry;
    for (let instruction = decoder.decode(source, offset); instruction; ) {
      steps.push({ offset, instruction });
      offset += instruction.size;
      instruction = isDeadEnd(instruction.operation) ? undefined : decoder.decode(source, offset);
    }
  }
  return steps;
}
