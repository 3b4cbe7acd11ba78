/** A load or store whose addresses are a progression joins its run, with one range check ahead of the loop. */

import type { MemoryEffect, MemoryInstruction } from "../../isa/index.ts";
import { Action } from "../../memory/request.ts";
import { Int, Scalar } from "../../values/index.ts";
import { LANES } from "../../values/int.ts";
import type { Effect } from "../../wasm/expression.ts";
import type { Context } from "../context.ts";
import { load, loadLanes, loadNarrow, store, storeNarrow } from "../emit.ts";
import { lowHalfOf, required, writeVector } from "../instructions/operands.ts";
import { ldsPlace, surelyAllocated } from "../memory/addressing.ts";
import { baseOf } from "../memory/operands.ts";
import { canPack, loadPacked, storePacked, transpose } from "../memory/transpose.ts";
import { transposes } from "../memory/transposing-load.ts";
import { registerOf } from "../register-numbers.ts";
import { type Elements, IRREGULAR, type RegularRegisters } from "./registers.ts";

export interface RegularContext extends Context {
  readonly registers: RegularRegisters;
}

export function translateRegularAccess(context: RegularContext, instruction: MemoryInstruction): void {
  const { registers } = context;
  const { space, action, bytes, signed = false, addressing } = instruction.operation.memory as MemoryEffect;
  const { dst, data, address, scope, offset, secondOffset } = instruction;
  const isPlain = !scope && address && (addressing === undefined || (addressing === "pair" && dst));
  if (transposes(instruction)) throw IRREGULAR;
  if (!isPlain || (space !== "global" && space !== "flat" && space !== "lds")) throw IRREGULAR;

  if (action === "load" && dst) {
    const offsets = secondOffset === undefined ? [offset] : [offset, secondOffset];
    const dwords = offsets.flatMap((each) =>
      loadElements(registers, locate(context, instruction, each), signed),
    );
    if (dst.part) writeVector(context, dst, dwords[0] as Int);
    else for (const [index, dword] of dwords.entries()) registers.setVector(registerOf(dst) + index, dword);
  } else if (action === "store" && data[0] && !data[0].part) {
    const first = registerOf(data[0]);
    const dwords = dwordsIn(bytes).map((dword) => registers.vector(first + dword));
    storeElements(
      registers,
      locate(context, instruction, offset),
      bytes < 4 ? dwords.map(lowHalfOf) : dwords,
    );
  } else {
    throw IRREGULAR;
  }
  registers.accessesMemory = true;
}

const dwordsIn = (bytes: number) => Array.from({ length: Math.ceil(bytes / 4) }, (_, dword) => dword);

const lengthOf = ({ stride, bytes }: Omit<Elements, "pointer">, waveSize: number) =>
  stride * (waveSize - 1) + bytes;

function locate(context: RegularContext, instruction: MemoryInstruction, offset: number): Elements {
  const { registers, wave, waveSize } = context;
  const { space, action, bytes } = instruction.operation.memory as MemoryEffect;
  const address = required(instruction.address);
  const dword = (index: number) => registers.progressionOf(registers.vector(registerOf(address) + index));
  const [low, high] = [dword(0), address.dwords === 2 ? dword(1) : undefined];
  if (high?.stride) throw IRREGULAR;

  const { stride } = low;
  const length = lengthOf({ stride, bytes }, waveSize);
  const base = baseOf(context, instruction, offset);
  if (space === "lds") {
    const { conditions, pointer } = ldsPlace(wave, base.low.add(low.first()), length);
    registers.assume(...conditions);
    return { pointer: registers.hold(pointer), stride, bytes };
  }
  const own = Scalar.join(registers.progressions.firstWithin(low), high?.first() ?? Scalar.of(0));
  const device = registers.hold(base.add(own));
  registers.assume(...surelyAllocated(device, length, action === "load" ? Action.load : Action.store));
  return { pointer: registers.hold(device.low), stride, bytes };
}

function loadElements(registers: RegularRegisters, elements: Elements, signed: boolean): Int[] {
  const { pointer, stride, bytes } = elements;
  const dwordsAt = (at: Scalar, offset: number) =>
    bytes < 4
      ? [loadNarrow(at.add(offset), bytes, signed)]
      : dwordsIn(bytes).map((dword) => load(at, offset + 4 * dword));
  if (stride === 0) return dwordsAt(pointer, 0).map((dword) => Int.splat(registers.capture(dword)));

  registers.loads.push(elements);
  const quad = pointer.add(registers.lane.mul(stride));
  if (stride === bytes && canPack(bytes)) return loadPacked(quad, 0, bytes, signed);
  if (bytes === 16) return transpose(LANES.map((lane) => loadLanes(quad, lane * stride)));
  const lanes = LANES.map((lane) => dwordsAt(quad, lane * stride));
  return dwordsIn(bytes).map((dword) =>
    Int.fromLanes((lane) => ((lanes[lane] as Scalar[])[dword] as Scalar).node),
  );
}

function storeElements(registers: RegularRegisters, elements: Elements, dwords: readonly Int[]): void {
  const { pointer, stride, bytes } = elements;
  if (stride < bytes) throw IRREGULAR;
  for (const loaded of registers.loads) registers.assume(isUnseenBy(elements, loaded, registers.waveSize));

  const quad = pointer.add(registers.lane.mul(stride));
  const storeLane = (lane: number): Effect[] =>
    dwords.map((dword, index) =>
      bytes < 4
        ? storeNarrow(quad.add(lane * stride), bytes, dword.scalar(lane))
        : store(quad, lane * stride + 4 * index, dword.scalar(lane)),
    );
  registers.close(
    stride === bytes && canPack(bytes) ? storePacked(quad, 0, bytes, dwords) : LANES.flatMap(storeLane),
  );
}

/** A GPU loads for every lane before it stores for any, so no lane's store may reach what a later lane has yet to load. */
function isUnseenBy(stored: Elements, loaded: Elements, waveSize: number): Scalar {
  const keepsBehind = stored.stride === loaded.stride;
  const firstClash = keepsBehind ? stored.stride - stored.bytes + 1 : 1 - lengthOf(stored, waveSize);
  const distance = stored.pointer.sub(loaded.pointer);
  return distance.sub(firstClash).ge(lengthOf(loaded, waveSize) - firstClash);
}
