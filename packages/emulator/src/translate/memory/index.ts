/** Turns a memory instruction into a call of the routine for its form. */

import {
  laneStride,
  type MemoryEffect,
  type MemoryInstruction,
  type Operand,
  type Scope,
  type Traits,
} from "../../isa/index.ts";
import { Hidden, rowOffset, Slot } from "../../layout.ts";
import { Int, Scalar } from "../../values/index.ts";
import { fence } from "../../wasm/instructions.ts";
import type { Context } from "../context.ts";
import { readInt, required, writeVector } from "../instructions/operands.ts";
import { registerOf } from "../register-numbers.ts";
import { laneAccess, type VectorForm } from "./lane-access.ts";
import { formOf, operandsOf } from "./operands.ts";
import { translateScalarLoad } from "./scalar-load.ts";
import { translateScalarStore } from "./scalar-store.ts";
import { translateStackAccess } from "./stack.ts";
import { transposeLoaded, transposes } from "./transposing-load.ts";
import { waveAccess } from "./wave-access.ts";

/** LDS instructions that have no address of their own take as many low bits of `m0` as an offset in LDS can have. */
export const addressBitsOfM0 = ({ ldsBytes }: Traits): number => -1 >>> Math.clz32(ldsBytes - 1);

/** A workgroup runs on one thread at a time, so a narrower scope needs no fence on the CPU. */
export const reachesOtherThreads = (scope: Scope | undefined): boolean =>
  scope === "device" || scope === "system";

export function translateMemory(context: Context, instruction: MemoryInstruction): void {
  const effect = instruction.operation.memory as MemoryEffect;
  if (effect.space === "scalar")
    (effect.action === "load" ? translateScalarLoad : translateScalarStore)(context, instruction, effect);
  else if (instruction.intoLds) loadIntoLds(context, instruction, instruction.intoLds);
  else if (effect.addressing === "counter") moveCounter(context, instruction, effect);
  else accessLanes(context, instruction, effect);
  if (transposes(instruction)) transposeLoaded(context, instruction);
}

const inEveryLane = ({ registers }: Context, read: () => Scalar) =>
  Int.splat(registers.settle(() => registers.capture(read())));

const addressInM0 = (context: Context) =>
  inEveryLane(context, () => context.registers.scalar(Slot.m0).and(addressBitsOfM0(context.traits)));

/** The vector register with each lane's part of the address, if there is one. */
function addressRegister(context: Context, { address, dst }: MemoryInstruction, effect: MemoryEffect) {
  const { space, addressing } = effect;
  const { registers } = context;
  if (addressing === "laneId") {
    const start = space === "lds" ? addressInM0(context) : 0;
    registers.setVector(
      Hidden.address,
      registers
        .laneId()
        .shl(Math.log2(laneStride(effect)))
        .add(start),
    );
    return Hidden.address;
  }
  const register = address && registerOf(address);
  if (register === undefined || addressing !== "pair" || !dst) return register;
  const intoResult = register - registerOf(dst);
  if (intoResult < 0 || intoResult >= dst.dwords / 2) return register;
  // The first of the two loads overwrites the address.
  registers.setVector(Hidden.address, registers.vector(register));
  return Hidden.address;
}

/** Half of a register is loaded or stored by way of a whole one, which also takes what nobody wants. */
const staged = (operand: Operand | undefined) =>
  operand && !operand.part ? registerOf(operand) : Hidden.data;

function accessLanes(context: Context, instruction: MemoryInstruction, effect: MemoryEffect): void {
  const { registers } = context;
  const { dst, data, offset, secondOffset, scope } = instruction;
  const movesDwords = effect.action !== "atomic" && effect.bytes >= 4;
  if (movesDwords && translateStackAccess(context, instruction, effect.bytes / 4)) return;

  const address = addressRegister(context, instruction, effect);
  if (data[0]?.part) registers.setVector(Hidden.data, readInt(context, data[0]));
  registers.flush();
  // Another thread must see this wave's earlier stores before an atomic load can see that thread's.
  if (reachesOtherThreads(scope) && effect.action === "load") context.code.emit(fence());

  const result = staged(dst);
  const first = { address, offset, result, data: staged(data[0]), second: staged(data[1]) };
  accessOnce(context, instruction, effect, first);
  if (secondOffset !== undefined) {
    const next = result + (dst ? dst.dwords / 2 : 0);
    accessOnce(context, instruction, effect, {
      ...first,
      offset: secondOffset,
      result: next,
      data: first.second,
    });
  }
  if (dst?.part) writeVector(context, dst, registers.vector(Hidden.data));
}

/** The values pass through hidden registers on their way. */
function loadIntoLds(
  context: Context,
  { intoLds, ...load }: MemoryInstruction,
  store: MemoryInstruction,
): void {
  const dwords = (store.operation.memory as MemoryEffect).bytes / 4;
  const values: Operand = { kind: "vgpr", index: Hidden.snapshots, type: "b32", dwords };
  translateMemory(context, { ...load, dst: values });
  translateMemory(context, { ...store, data: [values] });
}

/** Each active lane moves the counter that `m0` points at by one, and all of them get its value from before. */
function moveCounter(context: Context, instruction: MemoryInstruction, effect: MemoryEffect): void {
  const { registers } = context;
  const { address, data } = Hidden;
  registers.setVector(address, addressInM0(context));
  registers.setVector(data, Int.of(1));
  registers.flush();
  accessOnce(context, instruction, effect, {
    address,
    offset: instruction.offset,
    result: data,
    data,
    second: data,
  });
  const first = inEveryLane(context, () => registers.vectorLane(data, registers.exec().trailingZeros()));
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

function accessOnce(
  context: Context,
  instruction: MemoryInstruction,
  effect: MemoryEffect,
  access: Access,
): void {
  const { space, action, update } = effect;
  // LDS adds singles as the mode register says. Other float atomics keep denormals.
  const { flushInputs, flushResults } = context.mode.single;
  const followsMode = space === "lds" && update === "add_f32";
  const form: VectorForm = Object.assign(formOf(context, instruction, effect), {
    addressDwords: access.address === undefined ? 0 : (instruction.address?.dwords ?? 1),
    update,
    flushInputs: followsMode && flushInputs,
    flushResults: followsMode && flushResults,
  });
  const { wave, base, site, resource } = operandsOf(context, instruction, access.offset);
  const row = (register: number) => Scalar.of(rowOffset(register, context.waveSize));
  const addresses = row(access.address ?? 0);
  const data = row(action === "load" ? access.result : access.data);
  const second = update ? row(access.second) : undefined;
  const result = update ? row(access.result) : undefined;
  const routine = context.isSingleLane ? laneAccess : waveAccess;
  context.code.emit(routine(form, { wave, base, addresses, data, site, resource, second, result }));
}
