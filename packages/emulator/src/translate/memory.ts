/** Turns a memory instruction into a call of the routine for its form. */

import type { MemoryInstruction, Operand } from "../isa/index.ts";
import { Field, Hidden, rowOffset, Slot } from "../layout.ts";
import { memo } from "../memo.ts";
import { Action, packResource, type Space } from "../memory/request.ts";
import { Int, Scalar } from "../values/index.ts";
import { fence } from "../wasm/instructions.ts";
import { type Accessor, linearPlaces, slowPath } from "./addressing.ts";
import { atomicUpdate } from "./atomics.ts";
import { type Context, NotEmulated } from "./context.ts";
import { readClock } from "./control.ts";
import { crossbar } from "./cross-lane.ts";
import { Local, load, loadNarrow, store } from "./emit.ts";
import { readInt, readScalar, registerOf, required, slotOf, writeVector } from "./operands.ts";
import { translateStackAccess } from "./stack.ts";
import { defineVectorAccess } from "./vector-access.ts";

const NAME = /^(?:s_)?[a-z]+_(?:(load|store)(?:_2addr|_addtid)?|(atomic)_\w+)_(?:b?f|([biu]))(\d+)$/;

interface Form {
  readonly action: Action;
  readonly bytes: number;
  readonly signed: boolean;
}

const formOf = memo((name: string): Form => {
  const [, move, atomic, type, bits] = NAME.exec(name.replace(/^s_(?!buffer)/, "scalar_")) ?? [];
  if (atomic) return { action: Action.compareExchange, bytes: bits === "64" ? 8 : 4, signed: false };
  if (!move) throw new NotEmulated("is not emulated");
  return { action: Action[move as "load" | "store"], bytes: Number(bits) / 8, signed: type === "i" };
});

export function translateMemory(context: Context, instruction: MemoryInstruction): void {
  const exchange = crossbar[instruction.name];
  if (exchange) exchange(context, instruction);
  else if (instruction.name === "ds_append") moveCounter(context, instruction, 1);
  else if (instruction.name === "ds_consume") moveCounter(context, instruction, -1);
  else if (instruction.name.startsWith("s_mem")) readClock(context, instruction.dst);
  else if (instruction.space === "scalar") loadScalars(context, instruction);
  else accessLanes(context, instruction);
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

function loadScalars(context: Context, instruction: MemoryInstruction): void {
  const { waveSize, routines, registers } = context;
  const { name, dst, base, offset } = instruction;
  const { action, bytes, signed } = formOf(name);
  if (action !== Action.load || name.startsWith("s_scratch")) throw new NotEmulated("is not emulated");
  const slot = slotOf(required(dst));
  if (slot === undefined) return;
  const space = base?.dwords === 4 ? "buffer" : "global";
  registers.flush();
  const operands = [
    context.wave,
    baseOf(context, instruction, offset),
    Scalar.of(4 * slot),
    Scalar.of(context.pc),
    resourceOf(instruction),
  ] as const;
  const call = routines.call(name, operands, (code, [wave, address, target, site, resource]) => {
    const accessor: Accessor = { code, routines, waveSize, space, action, bytes, wave, site, resource };
    defineScalarLoad(accessor, address, wave.add(target), signed);
  });
  context.code.emit(call);
}

function defineScalarLoad(accessor: Accessor, unaligned: Scalar, target: Scalar, signed: boolean): void {
  const { code, space, bytes, wave } = accessor;
  // Unlike a vector load's, a scalar offset into a buffer counts towards its bounds.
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
  slowPath(accessor, Action.load, address, load(wave, Field.exec, 64).trailingZeros());
  copyFrom(wave.add(Field.transfer));
}

/** The vector register with each lane's part of the address, if there is one. */
function addressRegister({ registers }: Context, instruction: MemoryInstruction): number | undefined {
  const { name, space, address, dst, secondOffset } = instruction;
  if (name.includes("addtid")) {
    const m0 = () => registers.capture(registers.scalar(Slot.m0).and(0xffff));
    const start = space === "lds" ? Int.splat(registers.settle(m0)) : 0;
    registers.setVector(Hidden.address, registers.laneId().shl(2).add(start));
    return Hidden.address;
  }
  if (!address || secondOffset === undefined || !dst) return address && registerOf(address);
  // The first of two loads may overwrite the address.
  registers.setVector(Hidden.address, registers.vector(registerOf(address)));
  return Hidden.address;
}

/** Half of a register is loaded or stored by way of a whole one, which also takes what nobody wants. */
const staged = (operand: Operand | undefined) =>
  operand && !operand.part ? registerOf(operand) : Hidden.data;

function accessLanes(context: Context, instruction: MemoryInstruction): void {
  const { registers } = context;
  const { dst, data, offset, secondOffset, coherent } = instruction;
  const { action, bytes } = formOf(instruction.name);
  const movesDwords = action !== Action.compareExchange && bytes >= 4;
  if (movesDwords && translateStackAccess(context, instruction, bytes / 4)) return;

  const address = addressRegister(context, instruction);
  if (data[0]?.part) registers.setVector(Hidden.data, readInt(context, data[0]));
  registers.flush();
  // Another thread must see this wave's earlier stores before an atomic load can see that thread's.
  if (coherent) context.code.emit(fence());

  const result = staged(dst);
  accessOnce(context, instruction, {
    address,
    offset,
    result,
    data: staged(data[0]),
    second: staged(data[1]),
  });
  if (secondOffset !== undefined) {
    const next = result + (dst ? dst.dwords / 2 : 0);
    accessOnce(context, instruction, {
      address,
      offset: secondOffset,
      result: next,
      data: staged(data[1]),
      second: Hidden.data,
    });
  }
  if (dst?.part) writeVector(context, dst, registers.vector(Hidden.data));
}

/** Each active lane adds `step` to the counter that `m0` points at, and all of them get its value from before. */
function moveCounter(context: Context, instruction: MemoryInstruction, step: number): void {
  const { registers } = context;
  const uniform = (read: () => Scalar) => Int.splat(registers.settle(() => registers.capture(read())));
  registers.setVector(
    Hidden.address,
    uniform(() => registers.scalar(Slot.m0).and(0xffff)),
  );
  registers.setVector(Hidden.data, Int.of(step));
  registers.flush();
  const { data } = Hidden;
  const access = { address: Hidden.address, offset: instruction.offset, result: data, data, second: data };
  accessOnce(context, { ...instruction, name: "ds_atomic_add_u32" }, access);
  const first = uniform(() => registers.vectorLane(data, registers.exec().trailingZeros()));
  writeVector(context, required(instruction.dst), first);
  // Left pending, the write could be part of a run that is started again, which would count twice.
  registers.flush();
}

/** One access, with its operands as register numbers. */
interface Access {
  readonly address: number | undefined;
  readonly offset: number;
  readonly result: number;
  readonly data: number;
  readonly second: number;
}

function accessOnce(context: Context, instruction: MemoryInstruction, access: Access): void {
  const { waveSize, routines } = context;
  const { name } = instruction;
  const { action, bytes, signed } = formOf(name);
  const isAtomic = action === Action.compareExchange;
  const update = isAtomic ? atomicUpdate(instruction, context) : undefined;
  if (isAtomic && !update) throw new NotEmulated("is not emulated");
  const addressDwords = access.address === undefined ? 0 : (instruction.address?.dwords ?? 1);
  const seeksPatterns = !isAtomic && !context.isSingleLane;

  const row = (register: number) => Scalar.of(rowOffset(register, waveSize));
  const operands = [
    context.wave,
    row(access.address ?? 0),
    baseOf(context, instruction, access.offset),
    row(action === Action.load ? access.result : access.data),
    Scalar.of(context.pc),
    resourceOf(instruction),
    ...(isAtomic ? [row(access.second), row(access.result)] : []),
  ] as const;
  const key = `${name} ${addressDwords} ${waveSize} ${seeksPatterns}`;
  const call = routines.call(
    key,
    operands,
    (code, [wave, addresses, base, data, site, resource, second, result]) => {
      const space = instruction.space as Space;
      defineVectorAccess({
        ...{ code, routines, waveSize, space, action, bytes, signed, addressDwords, seeksPatterns },
        ...{ wave, base, site, resource },
        addresses: Local.holding(code, wave.add(addresses)),
        data: Local.holding(code, wave.add(data)),
        ...(update &&
          second &&
          result && { atomic: { update, second: wave.add(second), result: wave.add(result) } }),
      });
    },
  );
  context.code.emit(call);
}
