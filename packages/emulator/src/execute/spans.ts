/** Finds the bytes that a memory instruction is about to touch. Precise code has written all of the wave's registers by then. */

import type { MemoryEffect, MemoryInstruction, Operand } from "../isa/index.ts";
import { Aperture, DWORD_RANGE, Field, rowOffset, Slot } from "../layout.ts";
import { BufferDescriptor } from "../memory/buffer.ts";
import { M0_ADDRESS } from "../translate/memory/index.ts";
import { isVector, registerOf, slotOf } from "../translate/register-numbers.ts";
import type { Spans } from "../watch.ts";
import type { Wave } from "./wave.ts";

const MAX_LANES = 64;

export function scalarValue(wave: Wave, operand: Operand | undefined): number {
  if (operand?.kind === "constant") return Number(operand.value);
  const slot = operand && slotOf(operand);
  if (slot === undefined) return 0;
  return operand?.dwords === 2 ? wave.getWide(4 * slot) : wave.get(4 * slot);
}

/** One thread finds one access at a time, so all of its instructions share these arrays. */
const laneAddresses = new Float64Array(MAX_LANES);
const addresses = new Float64Array(MAX_LANES);
const lengths = new Int32Array(MAX_LANES);
const firstLanes = new Int32Array(MAX_LANES);
const laneCounts = new Int32Array(MAX_LANES);

/** Finds the spans of one instruction, and is what its listener is given. */
export class SpanFinder<Who extends Wave> implements Spans {
  space: Spans["space"] = "global";
  readonly action: Spans["action"];
  bytes: number;
  dataOffset = 0;
  count = 0;
  readonly addresses = addresses;
  readonly lengths = lengths;
  readonly firstLanes = firstLanes;
  readonly laneCounts = laneCounts;
  readonly #instruction: MemoryInstruction;
  readonly #effect: MemoryEffect;
  readonly #listener: (wave: Who, spans: Spans) => void;
  /** Decoded objects come in many shapes, which makes them slow to read, so what each access needs is copied here. */
  readonly #addressSpace: MemoryEffect["space"];
  readonly #offset: number;
  readonly #secondOffset: number | undefined;
  readonly #base: ScalarReader;
  readonly #scalarOffset: ScalarReader;
  readonly #register: number;
  readonly #addressDwords: number;
  readonly #addsLaneId: boolean;
  readonly #isBuffer: boolean;
  #wave: Who | undefined;

  constructor(instruction: MemoryInstruction, listener: (wave: Who, spans: Spans) => void) {
    const { base, address, scalarOffset, operation } = instruction;
    const effect = operation.memory as MemoryEffect;
    this.action = effect.action;
    this.bytes = effect.bytes;
    this.#instruction = instruction;
    this.#effect = effect;
    this.#listener = listener;
    this.#addressSpace = effect.space;
    this.#offset = instruction.offset;
    this.#secondOffset = instruction.secondOffset;
    this.#base = new ScalarReader(base);
    this.#scalarOffset = new ScalarReader(scalarOffset);
    this.#register = address ? registerOf(address) : 0;
    this.#addressDwords = address?.dwords ?? 0;
    this.#addsLaneId = effect.addressing === "laneId";
    this.#isBuffer = base?.dwords === 4;
  }

  /** Calls the listener for each part of the access that the wave is about to make. */
  find(wave: Who): void {
    let low = wave.get(Field.exec) | 0;
    let high = wave.size === 64 ? wave.get(Field.exec + 4) | 0 : 0;
    if (this.#addressSpace === "scalar") {
      high = low === 0 ? high & -high : 0;
      low = high === 0 ? low & -low || 1 : 0;
    }
    if ((low | high) === 0) return;
    this.#wave = wave;
    this.dataOffset = 0;
    if (this.#isBuffer) {
      this.#findInBuffer(wave, low, high);
      return;
    }
    this.#findByAddress(wave, this.#offset, low, high);
    if (this.#secondOffset === undefined) return;
    this.dataOffset = this.bytes;
    this.#findByAddress(wave, this.#secondOffset, low, high);
  }

  storedByte(lane: number, offset: number): number {
    const wave = this.#wave as Wave;
    const isSecond = this.#secondOffset !== undefined && this.dataOffset > 0;
    const data = this.#instruction.data[isSecond ? 1 : 0];
    if (!data) return 0;
    const at = offset + (isSecond ? 0 : this.dataOffset) + (data.part?.shift ?? 0) / 8;
    const field = isVector(data)
      ? rowOffset(registerOf(data) + (at >> 2), wave.size) + 4 * lane
      : 4 * (slotOf(data) ?? 0) + at;
    return (wave.get(field) >>> (8 * (at & 3))) & 0xff;
  }

  #findByAddress(wave: Who, offset: number, low: number, high: number): void {
    const space = this.#addressSpace;
    const usesM0 = space === "lds" && this.#addressDwords === 0;
    const base = usesM0 ? wave.get(4 * Slot.m0) & M0_ADDRESS : this.#base.read(wave);
    const shared = base + this.#scalarOffset.read(wave) + offset;
    if (space === "scalar") {
      // The hardware ignores the low bits of the address.
      const ignored = (shared >>> 0) & (Math.min(this.bytes, 4) - 1);
      this.#setSpan(0, shared - ignored, this.bytes, lowestLane(low, high), 1);
      this.#tell(wave, "global", 1);
    } else if (space === "flat") {
      this.#addLanes(wave, shared, low, high);
      this.#splitByAperture(wave, low, high);
    } else {
      this.#addLanes(wave, shared, low, high);
      this.#gather(wave, space === "buffer" ? "global" : space, low, high);
    }
  }

  /** Fills in the address of each lane up to the last active one. */
  #addLanes(wave: Wave, shared: number, low: number, high: number): void {
    const { words, size } = wave;
    const end = laneAfterLast(low, high);
    const row = (wave.address + rowOffset(this.#register, size)) >>> 2;
    if (this.#addressDwords === 2) {
      for (let lane = 0; lane < end; lane++) {
        const own = (words[row + lane] as number) + (words[row + size + lane] as number) * DWORD_RANGE;
        laneAddresses[lane] = shared + own;
      }
    } else if (this.#addressDwords === 1) {
      for (let lane = 0; lane < end; lane++) laneAddresses[lane] = shared + (words[row + lane] as number);
    } else {
      const stride = this.#addsLaneId ? 4 : 0;
      for (let lane = 0; lane < end; lane++) laneAddresses[lane] = shared + stride * lane;
    }
  }

  #splitByAperture(wave: Who, low: number, high: number): void {
    const [ldsLow, ldsHigh] = [lanesIn(Aperture.lds, low, 0), lanesIn(Aperture.lds, high, 32)];
    const [stackLow, stackHigh] = [lanesIn(Aperture.scratch, low, 0), lanesIn(Aperture.scratch, high, 32)];
    this.#gather(wave, "global", low & ~(ldsLow | stackLow), high & ~(ldsHigh | stackHigh));
    this.#gather(wave, "lds", ldsLow, ldsHigh);
    this.#gather(wave, "scratch", stackLow, stackHigh);
  }

  #findInBuffer(wave: Who, low: number, high: number): void {
    const { base, index } = this.#instruction;
    const { space, action, bytes } = this.#effect;
    const buffer = new BufferDescriptor(wave, (base && slotOf(base)) ?? 0);
    const scalarOffset = this.#scalarOffset.read(wave);
    if (buffer.isStack && space === "buffer") {
      this.bytes = bytes;
      this.#addLanes(wave, buffer.stackOffset(this.#offset, scalarOffset), low, high);
      this.#gather(wave, "scratch", low, high);
      return;
    }
    // The range check can leave out any dword of any lane.
    const kind = space === "scalar" ? "scalar" : action === "atomic" ? "atomic" : "vector";
    this.bytes = kind === "atomic" ? bytes : Math.min(bytes, 4);
    for (this.dataOffset = 0; this.dataOffset < bytes; this.dataOffset += this.bytes) {
      const inRange = [0, 0];
      this.#addLanes(wave, this.#offset, low, high);
      for (let lane = 0; lane < wave.size; lane++) {
        if (!isAmong(lane, low, high)) continue;
        const record = index && wave.get(rowOffset(registerOf(index), wave.size) + 4 * lane);
        const offset = ((laneAddresses[lane] as number) >>> 0) + this.dataOffset;
        const [piece] = buffer.pieces({ lane, record, offset, scalarOffset, bytes: this.bytes }, kind);
        if (!piece) continue;
        laneAddresses[lane] = piece.address;
        inRange[lane >> 5] = (inRange[lane >> 5] as number) | (1 << lane);
      }
      this.#gather(wave, "global", inRange[0] as number, inRange[1] as number);
    }
  }

  /** Joins the addresses of these lanes into spans, and tells the listener. */
  #gather(wave: Who, space: Spans["space"], low: number, high: number): void {
    const { bytes } = this;
    const end = laneAfterLast(low, high);
    let count = 0;
    for (let lane = 0; lane < end; ) {
      const first = lane++;
      if (!isAmong(first, low, high)) continue;
      const address = laneAddresses[first] as number;
      const stride = laneAddresses[lane] === address ? 0 : bytes;
      let expected = address + stride;
      while (lane < end && laneAddresses[lane] === expected && isAmong(lane, low, high)) {
        expected += stride;
        lane++;
      }
      const lanes = lane - first;
      const start = space === "global" ? address : address >>> 0;
      this.#setSpan(count++, start, stride === 0 ? bytes : lanes * bytes, first, lanes);
    }
    if (count > 0) this.#tell(wave, space, count);
  }

  #setSpan(span: number, address: number, length: number, firstLane: number, lanes: number): void {
    addresses[span] = address;
    lengths[span] = length;
    firstLanes[span] = firstLane;
    laneCounts[span] = lanes;
  }

  #tell(wave: Who, space: Spans["space"], count: number): void {
    this.space = space;
    this.count = count;
    this.#listener(wave, this);
  }
}

/** The same as `scalarValue`, with the operand looked at only once. */
class ScalarReader {
  readonly #constant: number;
  readonly #field: number;
  readonly #dwords: number;

  constructor(operand: Operand | undefined) {
    const slot = operand && slotOf(operand);
    this.#constant = operand?.kind === "constant" ? Number(operand.value) : 0;
    this.#field = 4 * (slot ?? 0);
    this.#dwords = slot === undefined ? 0 : (operand?.dwords ?? 0);
  }

  read(wave: Wave): number {
    if (this.#dwords === 0) return this.#constant;
    return this.#dwords === 2 ? wave.getWide(this.#field) : wave.get(this.#field);
  }
}

const isAmong = (lane: number, low: number, high: number) => (((lane < 32 ? low : high) >>> lane) & 1) === 1;

const laneAfterLast = (low: number, high: number) => (high ? 64 - Math.clz32(high) : 32 - Math.clz32(low));

/** It is 0 if there is none. */
export const lowestLane = (low: number, high: number): number =>
  Math.max(laneAfterLast(low & -low, low ? 0 : high & -high) - 1, 0);

/** Which of 32 lanes, from `firstLane` on, have a flat address in an aperture. */
function lanesIn(aperture: number, mask: number, firstLane: number): number {
  const start = aperture * DWORD_RANGE;
  let found = 0;
  for (let rest = mask; rest !== 0; rest &= rest - 1) {
    const bit = rest & -rest;
    const address = laneAddresses[firstLane + 31 - Math.clz32(bit)] as number;
    if (address >= start && address < start + DWORD_RANGE) found |= bit;
  }
  return found;
}
