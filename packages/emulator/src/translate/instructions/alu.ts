/** Joins scalar and lane-wise meanings to their operands. */

import type { AluInstruction, Dpp, Operand } from "../../isa/index.ts";
import { Slot } from "../../layout.ts";
import { pullByDpp } from "../../semantics/cross-lane.ts";
import { laneMeanings, scalarMeanings } from "../../semantics/index.ts";
import {
  asScalar,
  reading,
  type VectorMeaning,
  type VectorOperation,
  type VectorValue,
} from "../../semantics/vocabulary.ts";
import { type Bool, Int, Long, Scalar } from "../../values/index.ts";
import type { Context } from "../context.ts";
import { slotOf } from "../register-numbers.ts";
import {
  bitsOf,
  LaneSources,
  modified,
  readDword,
  readScalar,
  required,
  withSign,
  writeVector,
} from "./operands.ts";
import { acrossLanes } from "./whole-wave.ts";

/** gfx12's vector instructions that have a scalar destination keep the vector unit's modifiers. */
function scalarSource(context: Context, operand: Operand): Scalar {
  const value = readScalar(context, operand);
  return operand.abs || operand.neg ? withSign(Int.splat(value), operand).scalar(0) : value;
}

export function translateScalar(context: Context, instruction: AluInstruction): void {
  const { name, borrows } = instruction.operation;
  const meaning = borrows ? asScalar(laneMeanings.of(borrows)) : scalarMeanings.of(name);
  const { registers, traits, mode, host } = context;
  const destination = instruction.dst[0];
  const slot = destination && slotOf(destination);

  const { value, scc, exec } = registers.settle(() => {
    const result = meaning({
      instruction,
      traits,
      mode,
      host,
      source: (index) => scalarSource(context, required(instruction.src[index])),
      destination: () => readScalar(context, required(destination)),
      scc: () => registers.scalar(Slot.scc),
      exec: () => registers.scalar(Slot.exec, bitsOf(required(destination))),
    });
    if (slot !== undefined) registers.willWrite(slot, required(destination).dwords);
    if (result.exec) registers.willWrite(Slot.exec, 1);
    return result;
  });

  if (value && slot !== undefined) {
    const operand = required(destination);
    registers.setScalar(
      slot,
      operand.type.endsWith("16") ? value.and(0xffff) : value.resize(bitsOf(operand)),
    );
  }
  if (exec) registers.setScalar(Slot.exec, exec);
  if (scc) registers.setScalar(Slot.scc, scc);
}

/** Several instructions are the halves of a dual one: all of them read before any writes. */
export function translateVector(context: Context, instructions: readonly AluInstruction[]): void {
  const { registers } = context;
  const first = instructions[0] as AluInstruction;
  const { results, enabled }: Evaluated = first.dpp
    ? evaluateWithDpp(context, first, first.dpp)
    : {
        results: registers.settle(() =>
          instructions.map((each) => evaluate(context, new LaneSources(context, each))),
        ),
      };

  let changesExec = false;
  instructions.forEach(({ dst }, which) => {
    const result = results[which] as ReturnType<VectorMeaning>;
    dst.forEach((operand, position) => {
      // A comparison's one result goes to each of its destinations.
      const value: VectorValue = Array.isArray(result) ? result[position] : result;
      writeVector(context, operand, value, enabled);
      changesExec ||= slotOf(operand) === Slot.exec;
    });
  });
  if (changesExec) registers.execChanged();
}

interface Evaluated {
  readonly results: ReturnType<VectorMeaning>[];
  /** The lanes that may be written, if not all active ones. */
  readonly enabled?: Bool;
}

function evaluateWithDpp(context: Context, instruction: AluInstruction, dpp: Dpp): Evaluated {
  const source = required(instruction.src[0]);
  return acrossLanes(context, instruction, (op) => {
    const { dwords, enabled } = pullByDpp(op, dpp);
    const [low = Int.of(0), high = low] = dwords;
    const pulled = reading(op, {
      int: (index) => (index === 0 ? modified(low, source) : op.int(index)),
      long: (index) => (index === 0 ? Long.join(low, withSign(high, source)) : op.long(index)),
    });
    const unmasked = context.registers.bitsOf(Scalar.of(dpp.writeMask, context.waveSize));
    return { results: [evaluate(context, pulled, dwords)], enabled: enabled.and(unmasked) };
  });
}

/** `pulled` is the first source as DPP has moved it. */
function evaluate(context: Context, op: VectorOperation, pulled?: readonly Int[]): ReturnType<VectorMeaning> {
  const { operation, src, dst } = op.instruction;
  if (!operation.borrows) return laneMeanings.of(operation.name)(op);

  // A packed instruction is the one that it borrows, twice.
  const meaning = laneMeanings.of(operation.borrows);
  const element = (index: number, side: 0 | 1) => {
    const operand = required(src[index]);
    const dwordOf = (dword: number) => (index === 0 && pulled?.[dword]) || readDword(context, operand, dword);
    return readElement(operand, side, dwordOf);
  };
  const half = (side: 0 | 1) => meaning(reading(op, { int: (index) => element(index, side) })) as Int;
  return required(dst[0]).dwords === 2
    ? Long.join(half(0), half(1))
    : half(0).and(0xffff).or(half(1).shl(16));
}

function readElement(operand: Operand, side: 0 | 1, dwordOf: (dword: number) => Int): Int {
  const { index, neg } = operand.elements?.[side] ?? { index: side, neg: false };
  const { type } = operand;
  const value = type.endsWith("16") ? dwordOf(0).shr(16 * index) : dwordOf(index);
  return withSign(value, { type, neg });
}
