/**
 * Finds which registers a wave may still read, so that a run need not store the others. Most carries and many
 * addresses are dead by the end of their run. Whatever follows outside the region is taken to read everything.
 */

import type { Instruction, Operand } from "../../isa/index.ts";
import { Slot, VECTOR_REGISTERS } from "../../layout.ts";
import { isVector, registerOf, slotOf } from "../register-numbers.ts";
import { branchTarget, isDeadEnd, type Step } from "./scan.ts";

/** A set of registers has a bit for each scalar slot, and then one for each vector register. */
const FIRST_VECTOR = Slot.mode;
const bitsFrom = (first: number, count: number) => ((1n << BigInt(count)) - 1n) << BigInt(first);
const VECTORS = bitsFrom(FIRST_VECTOR, VECTOR_REGISTERS);
const EXEC = bitsFrom(Slot.exec, 2);

export class Live {
  static readonly ALL = new Live(bitsFrom(0, FIRST_VECTOR) | VECTORS, VECTORS);
  static readonly NONE = new Live(0n, 0n);

  /** Scalars, and vector registers in the lanes that are active now. */
  readonly active: bigint;
  /** Vector registers in the other lanes. */
  readonly inactive: bigint;

  constructor(active: bigint, inactive: bigint) {
    this.active = active;
    this.inactive = inactive;
  }

  or(other: Live): Live {
    if (other === this || other === Live.NONE || this === Live.ALL) return this;
    if (other === Live.ALL) return other;
    return new Live(this.active | other.active, this.inactive | other.inactive);
  }

  /** The same for code that knows every lane to be active, and so has no others to preserve. */
  withAllLanesActive(): Live {
    return new Live(this.active | this.inactive, 0n);
  }

  hasScalars(slot: number, dwords: number): boolean {
    return this === Live.ALL || ((this.active | EXEC) & bitsFrom(slot, dwords)) !== 0n;
  }

  /** The translator's own registers, and rows of the stack, are always live. */
  hasVector(register: number, lanes: "active" | "inactive"): boolean {
    if (this === Live.ALL || register >= VECTOR_REGISTERS) return true;
    return ((this[lanes] >> BigInt(FIRST_VECTOR + register)) & 1n) === 1n;
  }
}

function setOf(operands: readonly (Operand | undefined)[]): bigint {
  let set = 0n;
  for (const operand of operands) {
    if (!operand) continue;
    const first = isVector(operand) ? FIRST_VECTOR + registerOf(operand) : slotOf(operand);
    if (first !== undefined) set |= bitsFrom(first, operand.dwords);
    else if (operand.kind === "special" && operand.name === "vccz") set |= bitsFrom(Slot.vcc, 2);
  }
  return set;
}

interface Uses {
  readonly reads: bigint;
  readonly readsAnyLane: bigint;
  /** What the instruction replaces whole, in every active lane. */
  readonly overwrites: bigint;
  readonly changesExec: boolean;
}

const NO_USES: Uses = { reads: 0n, readsAnyLane: 0n, overwrites: 0n, changesExec: false };
const whole = (operand: Operand | undefined) => (operand?.part ? undefined : operand);

function findUses(instruction: Instruction): Uses {
  if (instruction.kind === "memory") {
    const { dst, data, base, address, index, scalarOffset } = instruction;
    const reads = setOf([...data, base, address, index, scalarOffset]) | bitsFrom(Slot.m0, 1);
    return { ...NO_USES, reads, overwrites: setOf([whole(dst)]), changesExec: (setOf([dst]) & EXEC) !== 0n };
  }
  if (instruction.kind !== "alu" && instruction.kind !== "dual") return NO_USES;
  const halves = instruction.kind === "dual" ? instruction.halves : [instruction];
  const { kind, writesExec } = instruction.operation;
  const crossesLanes = kind === "wave" || halves[0].dpp !== undefined;
  const destinations = halves.flatMap(({ dst }) => dst);
  const reads = setOf(halves.flatMap(({ src }) => src));
  return {
    reads,
    readsAnyLane: crossesLanes ? reads & VECTORS : 0n,
    // The other kinds may leave their destination as it was.
    overwrites: kind === "lane" && !crossesLanes ? setOf(destinations.map(whole)) : 0n,
    changesExec: writesExec === true || (setOf(destinations) & EXEC) !== 0n,
  };
}

/** The decoder gives the same object each time that it meets an instruction. */
const knownUses = new WeakMap<Instruction, Uses>();

function liveBefore(instruction: Instruction, after: Live): Live {
  const { flow, implicit, startsSkipping } = instruction.operation;
  if (
    implicit === "m0" ||
    startsSkipping ||
    flow === "call" ||
    flow === "indirectCall" ||
    flow === "indirectJump"
  )
    return Live.ALL;
  const uses = knownUses.get(instruction) ?? findUses(instruction);
  knownUses.set(instruction, uses);
  if (uses === NO_USES) return after;
  const active = uses.changesExec ? after.active | after.inactive : after.active;
  const inactive = uses.changesExec ? active & VECTORS : after.inactive;
  return new Live((active & ~uses.overwrites) | uses.reads, inactive | uses.readsAnyLane);
}

/** For each step, what is live before or after it. */
export function findLive(steps: readonly Step[]): Live[] {
  const before = new Map(steps.map(({ offset }) => [offset, Live.NONE]));
  const at = (offset: number) => before.get(offset) ?? Live.ALL;
  const around: Live[] = [];
  // Going backwards, only a change at the head of a loop can reach a step that has been visited already.
  const loopHeads = new Set<number>();
  for (let isChanging = true; isChanging; ) {
    isChanging = false;
    for (let index = steps.length - 1; index >= 0; index--) {
      const { offset, instruction } = steps[index] as Step;
      const { operation, size } = instruction;
      const target = branchTarget(instruction, offset + size);
      let after = isDeadEnd(operation) && operation.flow !== "modeChange" ? Live.NONE : at(offset + size);
      if (target !== undefined && target <= offset) loopHeads.add(target);
      if (target !== undefined) after = after.or(at(target));
      const [old, live] = [at(offset), liveBefore(instruction, after)];
      isChanging ||= loopHeads.has(offset) && (live.active !== old.active || live.inactive !== old.inactive);
      before.set(offset, live);
      around[index] = live.or(after);
    }
  }
  return around;
}
