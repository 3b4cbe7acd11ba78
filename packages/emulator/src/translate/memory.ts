/** Turns a memory instruction into a call of the routine for its form. */

import type { MemoryInstruction, Operand } from "../isa/index.ts";
import { Field, Hidden, Slot } from "../layout.ts";
import { Action, packResource, type Space } from "../memory/request.ts";
import { Int, Scalar } from "../values/index.ts";
import type { FunctionBuilder } from "../wasm/function.ts";
import { type Accessor, linearPlaces, slowPath } from "./addressing.ts";
import { atomicUpdate } from "./atomics.ts";
import { type Context, NotEmulated } from "./context.ts";
import { readClock } from "./control.ts";
import { crossbar, rowAddress } from "./cross-lane.ts";
import { Local, load, loadNarrow, store } from "./emit.ts";
import { readInt, readScalar, registerOf, required, slotOf, writeVector } from "./operands.ts";
import { defineVectorAccess } from "./vector-access.ts";

const NAME = /^(?:s_)?[a-z]+_(?:(load|store)(?:_2addr|_addtid)?|(atomic)_\w+)_(?:b?f|([biu]))(\d+)$/;

interface Form {
  readonly action: Action;
  readonly bytes: number;
  readonly signed: boolean;
}

function formOf({ name }: MemoryInstruction): Form {
  const [, move, atomic, type, bits] = NAME.exec(name.replace(/^s_(?!buffer)/, "scalar_")) ?? [];
  if (atomic) return { action: Action.compareExchange, bytes: bits === "64" ? 8 : 4, signed: false };
  if (!move) throw new NotEmulated("is not emulated");
  return { action: Action[move as "load" | "store"], bytes: Number(bits) / 8, signed: type === "i" };
}

export function translateMemory(context: Context, instruction: MemoryInstruction): void {
  const exchange = crossbar[instruction.name];
  if (exchange) exchange(context, instruction);
  else if (instruction.name.startsWith("s_mem")) readClock(context, instruction.dst);
  else if (instruction.space === "scalar") loadScalars(context, instruction);
  else accessLanes(context, instruction, instruction.space);
}

/** The part of the address that all lanes share. A buffer keeps its scalar offset apart, in the high dword. */
function baseOf(context: Context, { base, scalarOffset }: MemoryInstruction, offset: number): Scalar {
  const added = scalarOffset && readScalar(context, scalarOffset);
  if (base?.dwords === 4) return added ? Scalar.join(Scalar.of(offset), added) : Scalar.of(offset >>> 0, 64);
  if (!base) return Scalar.of(offset, 64);
  const sum = readScalar(context, base).resize(64).add(offset);
  return added ? sum.add(added) : sum;
}

function resourceOf({ base, index }: MemoryInstruction): Scalar {
  if (base?.dwords !== 4) return Scalar.of(0);
  return Scalar.of(packResource(slotOf(base) ?? 0, index && registerOf(index)));
}

/** Names a routine's parameters after the operands of its first call. */
function callRoutine<Name extends string>(
  context: Context,
  key: string,
  operands: Record<Name, Scalar>,
  define: (code: FunctionBuilder, parameters: Record<Name, Scalar>) => void,
): void {
  const effect = context.routines.call(key, Object.values(operands), (code) => {
    const parameters = Object.keys(operands).map((name, index) => [name, new Local(code.parameter(index))]);
    define(code, Object.fromEntries(parameters));
  });
  context.code.emit(effect);
}

function loadScalars(context: Context, instruction: MemoryInstruction): void {
  const { wave, waveSize, routines, registers } = context;
  const { action, bytes, signed } = formOf(instruction);
  if (action !== Action.load || instruction.name.startsWith("s_scratch"))
    throw new NotEmulated("is not emulated");
  const slot = slotOf(required(instruction.dst));
  if (slot === undefined) return;
  const space = instruction.base?.dwords === 4 ? "buffer" : "global";
  registers.flush();
  const operands = {
    wave,
    unaligned: baseOf(context, instruction, instruction.offset),
    target: wave.add(4 * slot),
    site: Scalar.of(context.pc),
    resource: resourceOf(instruction),
  };
  callRoutine(context, instruction.name, operands, (code, parameters) => {
    const accessor: Accessor = { ...parameters, code, routines, waveSize, space, action, bytes };
    // Unlike a vector load's, a scalar offset into a buffer counts towards its bounds.
    const { unaligned, target } = parameters;
    const whole = space === "buffer" ? unaligned.low.add(unaligned.high).resize(64) : unaligned;
    const address = Local.holding(code, whole.and(-Math.min(bytes, 4)));
    const copyFrom = (pointer: Scalar) => {
      if (bytes < 4) code.emit(store(target, 0, loadNarrow(pointer, bytes, signed)));
      for (let at = 0; at + 4 <= bytes; at += 8)
        code.emit(store(target, at, load(pointer, at, at + 8 > bytes ? 32 : 64)));
      code.return();
    };
    for (const { isValid, pointer } of linearPlaces(accessor, address))
      code.if(isValid.node, () => copyFrom(pointer));
    slowPath(accessor, action, address, load(parameters.wave, 4 * Slot.exec, 64).trailingZeros());
    copyFrom(parameters.wave.add(Field.transfer));
  });
}

function accessLanes(context: Context, instruction: MemoryInstruction, space: Space): void {
  const { registers } = context;
  const { name, dst, data, offset, secondOffset } = instruction;
  const form = formOf(instruction);

  let address = instruction.address && registerOf(instruction.address);
  if (name.includes("addtid")) {
    const start = () =>
      space === "lds" ? registers.capture(registers.scalar(Slot.m0).and(0xffff)) : Scalar.of(0);
    registers.setVector(
      Hidden.address,
      registers
        .laneId()
        .shl(2)
        .add(Int.splat(registers.settle(start))),
    );
    address = Hidden.address;
  } else if (address !== undefined && secondOffset !== undefined && dst) {
    // The first of two loads may overwrite the address.
    registers.setVector(Hidden.address, registers.vector(address));
    address = Hidden.address;
  }

  // Half of a register is loaded or stored by way of a whole one.
  const stage = (operand: Operand | undefined) =>
    operand && !operand.part ? registerOf(operand) : Hidden.data;
  if (data[0]?.part) registers.setVector(Hidden.data, readInt(context, data[0]));
  registers.flush();

  const access = { form, space, address };
  const result = stage(dst);
  accessOnce(context, instruction, {
    ...access,
    offset,
    result,
    data: stage(data[0]),
    second: stage(data[1]),
  });
  if (secondOffset !== undefined) {
    const further = {
      offset: secondOffset,
      result: result + (dst ? form.bytes / 4 : 0),
      data: stage(data[1]),
    };
    accessOnce(context, instruction, { ...access, ...further, second: Hidden.data });
  }
  if (dst?.part) writeVector(context, dst, registers.vector(Hidden.data));
}

/** One access, with its operands as register numbers. */
interface Access {
  readonly form: Form;
  readonly space: Space;
  readonly address: number | undefined;
  readonly offset: number;
  readonly data: number;
  readonly second: number;
  readonly result: number;
}

function accessOnce(context: Context, instruction: MemoryInstruction, access: Access): void {
  const { wave, waveSize, routines } = context;
  const { form, space, address } = access;
  const addressDwords = address === undefined ? 0 : (instruction.address?.dwords ?? 1);
  const key = `${instruction.name} ${addressDwords} ${waveSize}`;
  const shape = { ...form, space, addressDwords, routines, waveSize };
  const operands = {
    wave,
    addresses: rowAddress(context, address ?? 0),
    base: baseOf(context, instruction, access.offset),
    data: rowAddress(context, form.action === Action.load ? access.result : access.data),
    site: Scalar.of(context.pc),
    resource: resourceOf(instruction),
  };
  if (form.action !== Action.compareExchange) {
    callRoutine(context, key, operands, (code, parameters) =>
      defineVectorAccess({ ...shape, ...parameters, code }),
    );
    return;
  }

  const update = atomicUpdate(instruction, context);
  if (!update) throw new NotEmulated("is not emulated");
  const more = {
    ...operands,
    second: rowAddress(context, access.second),
    result: rowAddress(context, access.result),
  };
  callRoutine(context, key, more, (code, { second, result, ...parameters }) =>
    defineVectorAccess({ ...shape, ...parameters, code, atomic: { update, second, result } }),
  );
}
