/** Reads and writes decoded operands, with their modifiers. */

import type { AluInstruction, Operand, Part, SpecialRegister, Traits } from "../../isa/index.ts";
import { isHalf } from "../../isa/operands.ts";
import { Aperture, DWORD_RANGE, Slot } from "../../layout.ts";
import { type Host, type Mode, NotEmulated, type VectorOperation } from "../../semantics/vocabulary.ts";
import { Bool, Int, Long, Scalar } from "../../values/index.ts";
import type { Context } from "../context.ts";
import { isVector, registerOf, slotOf } from "../register-numbers.ts";

const CONSTANTS: Partial<Record<SpecialRegister, number>> = {
  null: 0,
  shared_base: Aperture.lds * DWORD_RANGE,
  shared_limit: (Aperture.lds + 1) * DWORD_RANGE - 1,
  private_base: Aperture.scratch * DWORD_RANGE,
  private_limit: (Aperture.scratch + 1) * DWORD_RANGE - 1,
};

export const bitsOf = (operand: Operand) => (operand.dwords === 2 ? 64 : 32);

export function readScalar({ registers, waveSize }: Context, operand: Operand): Scalar {
  const bits = bitsOf(operand);
  if (operand.kind === "constant") return Scalar.of(operand.value, bits);
  const slot = slotOf(operand);
  if (slot !== undefined) return registers.scalar(slot, bits);
  if (operand.kind !== "special") throw new NotEmulated("has a vector register where a scalar belongs");
  if (operand.name === "vccz") return registers.scalar(Slot.vcc, waveSize).isZero().resize(bits);
  if (operand.name === "execz") return registers.exec().isZero().resize(bits);
  const constant = CONSTANTS[operand.name];
  if (constant === undefined) throw new NotEmulated(`reads ${operand.name}`);
  return Scalar.of(constant, bits);
}

/** One dword of an operand, before its modifiers. */
export function readDword(context: Context, operand: Operand, dword: number): Int {
  const { registers } = context;
  if (isVector(operand)) return registers.vector(registerOf(operand) + dword);
  if (operand.kind === "constant") return Int.splat(Scalar.of(dword ? operand.value >> 32n : operand.value));
  const slot = slotOf(operand);
  if (slot !== undefined) return Int.splat(registers.capture(registers.scalar(slot + dword)));
  const whole = readScalar(context, operand);
  return Int.splat(registers.capture(dword && whole.bits === 64 ? whole.high : whole.low));
}

export function withSign(value: Int, { abs, neg, type }: Pick<Operand, "abs" | "neg" | "type">): Int {
  if (!abs && !neg) return value;
  const sign = type.endsWith("16") ? 0x8000 : 0x80000000;
  if (abs) return neg ? value.or(sign) : value.and(~sign);
  return value.xor(sign);
}

/** Applies a source's modifiers to its first dword. */
export function modified(value: Int, operand: Operand): Int {
  const { part } = operand;
  if (!part) return withSign(value, operand);
  const { shift, bits, rest } = part;
  return withSign(rest === "sign" ? value.fieldSigned(shift, bits) : value.field(shift, bits), operand);
}

/** What a register's halves were merged from, so that a chain of 16-bit instructions merges only once, at its end. */
const withLowHalf = new WeakMap<Int, { readonly low: Int; readonly high: Int }>();

/** A value with the same low half, and anything above it. */
export const lowHalfOf = (dword: Int): Int => withLowHalf.get(dword)?.low ?? dword;

export function readInt(context: Context, operand: Operand): Int {
  const dword = readDword(context, operand, 0);
  return modified(!operand.part && isHalf(operand) ? lowHalfOf(dword) : dword, operand);
}

function readLong(context: Context, operand: Operand): Long {
  return Long.join(readDword(context, operand, 0), withSign(readDword(context, operand, 1), operand));
}

function readBool(context: Context, operand: Operand): Bool {
  const slot = slotOf(operand);
  const { registers } = context;
  return slot === undefined ? registers.bitsOf(readScalar(context, operand)) : registers.mask(slot);
}

/** An instruction's sources, as a lane-wise meaning reads them. */
export class LaneSources implements VectorOperation {
  declare readonly instruction: AluInstruction;
  declare readonly traits: Traits;
  declare readonly mode: Mode;
  declare readonly host: Host;
  declare protected readonly context: Context;

  constructor(context: Context, instruction: AluInstruction) {
    this.instruction = instruction;
    this.traits = context.traits;
    this.mode = context.mode;
    this.host = context.host;
    this.context = context;
  }

  int(source: number): Int {
    return readInt(this.context, this.operand(source));
  }

  long(source: number): Long {
    return readLong(this.context, this.operand(source));
  }

  bool(source: number): Bool {
    return readBool(this.context, this.operand(source));
  }

  laneId(): Int {
    return this.context.registers.laneId();
  }

  protected operand(source: number): Operand {
    return required(this.instruction.src[source]);
  }
}

function placed(value: Int, { shift, bits, rest }: Part, old: Int): Int {
  if (rest === "sign") return value.fieldSigned(0, bits).shl(shift);
  const field = (2 ** bits - 1) << shift;
  if (rest === "zero") return value.shl(shift).and(field);
  if (field !== 0xffff) return Int.of(field).pickBits(value.shl(shift), old);
  const high = withLowHalf.get(old)?.high ?? old;
  const merged = Int.of(field).pickBits(value, high);
  withLowHalf.set(merged, { low: value, high });
  return merged;
}

/** Writes the active lanes, or only those of them that are `enabled`. */
export function writeVector(
  context: Context,
  operand: Operand,
  value: Int | Long | Bool,
  enabled?: Bool,
): void {
  const { registers } = context;
  if (value instanceof Bool) {
    const slot = slotOf(operand);
    if (slot !== undefined) registers.setMask(slot, enabled ? value.and(enabled) : value);
    return;
  }
  const write = (register: number, dword: Int) =>
    registers.setVector(register, enabled ? enabled.select(dword, registers.vector(register)) : dword);
  const first = registerOf(operand);
  if (value instanceof Long) {
    write(first, value.low);
    write(first + 1, value.high);
  } else {
    write(first, operand.part ? placed(value, operand.part, registers.vector(first)) : value);
  }
}

/** Gives `destination` the value that `read` computes from the registers. */
export function assignScalar({ registers }: Context, destination: Operand, read: () => Scalar): void {
  const slot = slotOf(destination);
  if (slot === undefined) return;
  const value = registers.settle(() => {
    registers.willWrite(slot, destination.dwords);
    return read();
  });
  registers.setScalar(slot, value.resize(bitsOf(destination)));
}

export function immediate(operand: Operand | undefined): number {
  if (operand?.kind !== "constant") throw new NotEmulated("is not emulated with a register for its operand");
  return Number(operand.value) | 0;
}

/** The operand that the instruction's form guarantees. */
export function required(operand: Operand | undefined): Operand {
  if (!operand) throw new NotEmulated("lacks an operand");
  return operand;
}
