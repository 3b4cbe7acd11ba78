/** Joins the meanings of arithmetic instructions to their operands. */

import type { AluInstruction, Operand } from "../isa/index.ts";
import { Slot } from "../layout.ts";
import { scalarMeaning, vectorMeaning } from "../semantics/index.ts";
import {
  asScalar,
  type ScalarMeaning,
  type VectorMeaning,
  type VectorOperation,
  type VectorValue,
} from "../semantics/vocabulary.ts";
import { type Bool, Int, Long, type Scalar } from "../values/index.ts";
import { type Context, NotEmulated } from "./context.ts";
import { type Exchange, exchangeByDpp } from "./cross-lane.ts";
import {
  bitsOf,
  modified,
  readBool,
  readDword,
  readInt,
  readLong,
  readScalar,
  required,
  slotOf,
  withSign,
  writeVector,
} from "./operands.ts";

/** gfx12 lets some vector instructions have a scalar destination. */
function borrowedMeaning(name: string): ScalarMeaning | undefined {
  const meaning = vectorMeaning(name);
  return meaning && asScalar(meaning);
}

/** Those keep the vector unit's modifiers. */
function scalarSource(context: Context, operand: Operand): Scalar {
  const value = readScalar(context, operand);
  return operand.abs || operand.neg ? withSign(Int.splat(value), operand).scalar(0) : value;
}

export function translateScalar(context: Context, instruction: AluInstruction): void {
  const meaning = scalarMeaning(instruction.name) ?? borrowedMeaning(instruction.name);
  if (!meaning) throw new NotEmulated("is not emulated");
  const { registers, generation, mode } = context;
  const destination = instruction.dst[0];
  const slot = destination && slotOf(destination);

  const { value, scc, exec } = registers.settle(() => {
    const result = meaning({
      instruction,
      generation,
      mode,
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
  const exchange = first.dpp && exchangeByDpp(context, required(first.src[0]), first.dpp);
  const results = registers.settle(() => instructions.map((each) => evaluate(context, each, exchange)));

  let changesExec = false;
  instructions.forEach(({ dst }, which) => {
    const result = results[which] as ReturnType<VectorMeaning>;
    dst.forEach((operand, position) => {
      // A comparison's one result goes to each of its destinations.
      const value: VectorValue = Array.isArray(result) ? result[position] : result;
      writeVector(context, operand, value, exchange?.enabled);
      changesExec ||= slotOf(operand) === Slot.exec;
    });
  });
  if (changesExec) registers.flush();
}

function evaluate(context: Context, instruction: AluInstruction, exchange?: Exchange) {
  const { generation, mode, registers } = context;
  const source = (index: number) => required(instruction.src[index]);
  const op: VectorOperation = {
    instruction,
    generation,
    mode,
    int: (index) =>
      exchange && index === 0 ? modified(exchange.low, source(0)) : readInt(context, source(index)),
    long: (index) =>
      exchange && index === 0
        ? Long.join(exchange.low, withSign(exchange.high, source(0)))
        : readLong(context, source(index)),
    bool: (index): Bool => readBool(context, source(index)),
    laneId: () => registers.laneId(),
  };
  const meaning = vectorMeaning(instruction.name);
  return meaning ? meaning(op) : evaluatePacked(context, op);
}

/** A packed instruction is its plain namesake, twice. */
function evaluatePacked(context: Context, op: VectorOperation): Int | Long {
  const { name, src, dst } = op.instruction;
  const plain = name.replace("v_pk_", "v_").replace(/^v_(add|sub)_(?=[iu]16$)/, "v_$1_nc_");
  const meaning = name.startsWith("v_pk_") && vectorMeaning(plain);
  if (!meaning) throw new NotEmulated("is not emulated");

  const half = (side: 0 | 1) =>
    meaning({ ...op, int: (index) => readElement(context, required(src[index]), side) }) as Int;
  return required(dst[0]).dwords === 2
    ? Long.join(half(0), half(1))
    : half(0).and(0xffff).or(half(1).shl(16));
}

function readElement(context: Context, operand: Operand, side: 0 | 1): Int {
  const { index, neg } = operand.elements?.[side] ?? { index: side, neg: false };
  const { type } = operand;
  const value = type.endsWith("16")
    ? readDword(context, operand, 0).shr(16 * index)
    : readDword(context, operand, index);
  return withSign(value, { type, neg });
}
