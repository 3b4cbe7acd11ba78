/** Tells the atomic loads and stores that look plain by the code around them. In LDS they all do, and so do volatile ones. */

import type { Instruction, MemoryInstruction, Operand, Site } from "@gpu/emulator";

/** A loop that waits for a flag is short. These two count instructions. */
const LONGEST_LOOP = 32;
const MOST_VISITS = 256;

/** From the manuals' "Send Message Types". */
const INTERRUPT = 1n;

/** Whether a load is followed at once by the fence of an acquire. The fences around a barrier do not count. */
export function isAcquire(load: Site): boolean {
  let invalidates = false;
  let site = load.next;
  for (; site && ["wait", "hint", "fence"].includes(site.instruction.kind); site = site.next) {
    if (site.instruction.kind === "fence") invalidates ||= site.instruction.fence.invalidates;
  }
  return invalidates && !site?.instruction.operation.barrier;
}

/**
 * Whether an access of the system's scope is volatile, and not atomic. LLVM waits for a volatile one at once. It does
 * that for an atomic too if a fence, a barrier or a release comes next.
 */
export function isVolatile(access: Site): boolean {
  if (access.next?.instruction.kind !== "wait") return false;
  let site: Site | undefined = access.next;
  while (site?.instruction.kind === "wait") site = site.next;
  const next = site?.instruction;
  const mayRelease = next?.kind === "memory" && (next.scope || next.operation.memory?.action === "atomic");
  return !(next?.kind === "fence" || next?.operation.barrier || mayRelease);
}

/**
 * Whether a load is in a loop that reads one address over and over, and touches nothing else. A compiler would have
 * moved a plain load out of such a loop. It may also have made the first round a load of its own, ahead of the loop.
 */
export function isPoll(load: Site): boolean {
  const { operation, offset } = load.instruction as MemoryInstruction;
  const isSame = ({ instruction }: Site) =>
    instruction.kind === "memory" && instruction.operation === operation && instruction.offset === offset;
  return pathsFrom(load).some(({ end }) => isSame(end) && repeats(end));
}

/** Whether a store is followed by an interrupt. That is how a signal wakes the host, which alone reads what was stored. */
export function wakesHost(store: Site): boolean {
  const interrupts = (step: Instruction) => {
    const message = step.kind === "alu" && step.operation.name === "s_sendmsg" ? step.src[0] : undefined;
    return message?.kind === "constant" && message.value === INTERRUPT;
  };
  return pathsFrom(store).some(({ end }) => interrupts(end.instruction));
}

function repeats(load: Site): boolean {
  const { address, base } = load.instruction as MemoryInstruction;
  return pathsFrom(load).some(
    ({ end, instructions }) =>
      end === load && [address, base].every((operand) => !operand || isInvariant(operand, instructions)),
  );
}

interface Path {
  readonly instructions: readonly Instruction[];
  readonly end: Site;
}

/** The short ways on from an access that pass no barrier, no call and no other access, bar those to the stack. */
function pathsFrom(start: Site): Path[] {
  const paths: Path[] = [];
  const pending = start.next ? [{ instructions: [start.instruction], end: start.next }] : [];
  for (let visits = 0; visits < MOST_VISITS; visits++) {
    const path = pending.shift();
    if (!path) break;
    const { instruction } = path.end;
    const isAccess = instruction.kind === "memory" && instruction.space !== "scratch";
    paths.push(path);
    if (!isAccess && path.instructions.length < LONGEST_LOOP && !instruction.operation.barrier) {
      const instructions = [...path.instructions, instruction];
      for (const end of successorsOf(path.end)) if (end) pending.push({ instructions, end });
    }
  }
  return paths;
}

function successorsOf(site: Site): (Site | undefined)[] {
  const { flow } = site.instruction.operation;
  if (flow === "branch") return [site.target, site.next];
  if (flow === "jump") return [site.target];
  return flow === "next" || flow === "pause" ? [site.next] : [];
}

/** A register that the loop writes still counts if it is set afresh from a constant, or from one that the loop keeps. */
function isInvariant(operand: Operand, loop: readonly Instruction[]): boolean {
  const steps = loop.flatMap((step): readonly Instruction[] => (step.kind === "dual" ? step.halves : [step]));
  const lastWriterOf = (wanted: Operand) =>
    steps.findLast((step) => resultsOf(step).some((result) => overlap(result, wanted)));
  const writer = lastWriterOf(operand);
  if (!writer) return true;
  return writer.kind === "alu" && writer.src.length === 1 && !lastWriterOf(writer.src[0] as Operand);
}

function resultsOf(instruction: Instruction): readonly Operand[] {
  if (instruction.kind === "alu") return instruction.dst;
  return instruction.kind === "memory" && instruction.dst ? [instruction.dst] : [];
}

function overlap(a: Operand, b: Operand): boolean {
  if (a.kind !== b.kind || !("index" in a && "index" in b)) return false;
  return a.index < b.index + b.dwords && b.index < a.index + a.dwords;
}
