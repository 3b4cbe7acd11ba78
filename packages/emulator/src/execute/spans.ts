/** Finds the bytes that a memory instruction is about to touch. Precise code has written all of the wave's registers by then. */

import { laneStride, type MemoryEffect, type MemoryInstruction, type Operand } from "../isa/index.ts";
import { Aperture, DWORD_RANGE, rowOffset, Slot } from "../layout.ts";
import { memo } from "../memo.ts";
import { BufferDescriptor } from "../memory/buffer.ts";
import { isNowhere } from "../memory/nowhere.ts";
import { addressBitsOfM0 } from "../translate/memory/index.ts";
import { isVector, registerOf, slotOf } from "../translate/register-numbers.ts";
import { unpackVariant } from "../variant.ts";
import type { Spans } from "../watch.ts";
import { isAmong, lowestLane, nextLane } from "./lanes.ts";
import type { OpenWave } from "./open-wave.ts";

const MAX_LANES = 64;
/** No span is longer than this. */
const MAX_SPAN = MAX_LANES * 16;

/** One thread finds one access at a time, so all of its instructions share these arrays. */
const addresses = new Float64Array(MAX_LANES);
const lengths = new Int32Array(MAX_LANES);
const firstLanes = new Int32Array(MAX_LANES);
const laneCounts = new Int32Array(MAX_LANES);

/** These stand in for the address registers of an instruction that has none, and for a buffer's two rows. */
const ZEROS = new Int32Array(MAX_LANES);
const offsetsBy = memo((stride: number) => ZEROS.map((_, lane) => stride * lane));
const bufferRows = new Int32Array(2 * MAX_LANES);

/** Reads a scalar operand, which it looks at only once. Without an operand it gives 0. */
export class ScalarReader {
  readonly #constant: number;
  readonly #slot: number;
  readonly #dwords: number;

  constructor(operand: Operand | undefined) {
    const slot = operand && slotOf(operand);
    this.#constant = operand?.kind === "constant" ? Number(operand.value) : 0;
    this.#slot = slot ?? 0;
    this.#dwords = slot === undefined ? 0 : (operand?.dwords ?? 0);
  }

  read({ dwords }: OpenWave): number {
    if (this.#dwords === 0) return this.#constant;
    const low = (dwords[this.#slot] as number) >>> 0;
    return this.#dwords === 2 ? low + ((dwords[this.#slot + 1] as number) >>> 0) * DWORD_RANGE : low;
  }
}

/** Finds the spans of one instruction, and is what its listeners are given. */
export class SpanFinder<Who extends OpenWave> implements Spans {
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
  readonly #listeners: readonly ((wave: Who, spans: Spans) => void)[];
  /** Decoded objects come in many shapes, which makes them slow to read, so what each access needs is copied here. */
  readonly #addressSpace: MemoryEffect["space"];
  readonly #offset: number;
  readonly #secondOffset: number | undefined;
  readonly #base: ScalarReader;
  readonly #scalarOffset: ScalarReader;
  readonly #register: number;
  readonly #addressDwords: number;
  readonly #standIn: Int32Array;
  readonly #isBuffer: boolean;
  /** What the lanes' addresses have in common, and which lanes take part. */
  #shared = 0;
  #low = 0;
  #high = 0;
  #wave: Who | undefined;

  constructor(instruction: MemoryInstruction, listeners: readonly ((wave: Who, spans: Spans) => void)[]) {
    const { base, address, scalarOffset, operation } = instruction;
    const effect = operation.memory as MemoryEffect;
    this.action = effect.action;
    this.bytes = effect.bytes;
    this.#instruction = instruction;
    this.#listeners = listeners;
    this.#addressSpace = effect.space;
    this.#offset = instruction.offset;
    this.#secondOffset = instruction.secondOffset;
    this.#base = new ScalarReader(base);
    this.#scalarOffset = new ScalarReader(scalarOffset);
    this.#register = address ? registerOf(address) : 0;
    this.#addressDwords = address?.dwords ?? 0;
    this.#standIn = effect.addressing === "laneId" ? offsetsBy(laneStride(effect)) : ZEROS;
    this.#isBuffer = base?.dwords === 4;
  }

  /** Calls the listeners for each part of the access that the wave is about to make. */
  find(wave: Who): void {
    this.#low = wave.execLow;
    this.#high = wave.execHigh;
    if (this.action === "store") this.#wave = wave;
    this.dataOffset = 0;
    if (this.#isBuffer) {
      this.#findInBuffer(wave);
      return;
    }
    const usesM0 = this.#addressDwords === 0 && this.#addressSpace === "lds";
    const base = usesM0
      ? (wave.dwords[Slot.m0] as number) & addressBitsOfM0(unpackVariant(wave.variant).traits)
      : this.#base.read(wave);
    this.#shared = base + this.#scalarOffset.read(wave) + this.#offset;
    this.#findByAddress(wave);
    if (this.#secondOffset === undefined) return;
    this.dataOffset = this.bytes;
    this.#shared += this.#secondOffset - this.#offset;
    this.#findByAddress(wave);
  }

  storedByte(lane: number, offset: number): number {
    const wave = this.#wave;
    const isSecond = this.#secondOffset !== undefined && this.dataOffset > 0;
    const data = this.#instruction.data[isSecond ? 1 : 0];
    if (!wave || !data) return Number.NaN;
    const at = offset + (isSecond ? 0 : this.dataOffset) + (data.part?.shift ?? 0) / 8;
    const dword = isVector(data)
      ? rowOffset(registerOf(data) + (at >> 2), wave.size) / 4 + lane
      : (slotOf(data) ?? 0) + (at >> 2);
    return ((wave.dwords[dword] as number) >>> (8 * (at & 3))) & 0xff;
  }

  #findByAddress(wave: Who): void {
    const space = this.#addressSpace;
    if (space === "scalar") {
      // The hardware ignores the low bits of the address.
      addresses[0] = this.#shared - ((this.#shared >>> 0) & (Math.min(this.bytes, 4) - 1));
      lengths[0] = this.bytes;
      firstLanes[0] = lowestLane(this.#low, this.#high);
      laneCounts[0] = 1;
      this.#tell(wave, "global", 1);
    } else if (space === "flat") {
      this.#findFlat(wave);
    } else if (space === "lds") {
      this.#tell(wave, space, withoutNowhere(asOffsets(this.#joinRegisters(wave))));
    } else if (space === "scratch") {
      this.#tell(wave, space, asOffsets(this.#joinRegisters(wave)));
    } else {
      this.#tell(wave, "global", this.#joinRegisters(wave));
    }
  }

  #findFlat(wave: Who): void {
    const count = this.#joinRegisters(wave);
    const space = spaceOf(addresses[0] as number);
    let alike = 1;
    while (alike < count && spaceOf(addresses[alike] as number) === space) alike++;
    if (alike >= count) {
      this.#tell(wave, space, space === "global" ? count : asOffsets(count));
      return;
    }
    for (const each of ["global", "lds", "scratch"] as const) {
      const kept = keepSpans((address) => spaceOf(address) === each, this.#joinRegisters(wave));
      this.#tell(wave, each, each === "global" ? kept : asOffsets(kept));
    }
  }

  #findInBuffer(wave: Who): void {
    const { base, index, operation } = this.#instruction;
    const { space, action, bytes } = operation.memory as MemoryEffect;
    const buffer = new BufferDescriptor(wave, (base && slotOf(base)) ?? 0);
    const scalarOffset = this.#scalarOffset.read(wave);
    if (buffer.isStack && space === "buffer") {
      this.bytes = bytes;
      this.#shared = buffer.stackOffset(this.#offset, scalarOffset);
      this.#tell(wave, "scratch", asOffsets(this.#joinRegisters(wave)));
      return;
    }

    // The range check can leave out any dword of any lane.
    const kind = { isScalar: space === "scalar", isAtomic: action === "atomic" };
    const { execLow, execHigh, size } = wave;
    const isActive = (lane: number) =>
      kind.isScalar ? lane === lowestLane(execLow, execHigh) : isAmong(lane, execLow, execHigh);
    const laneOf = (register: number, lane: number) => wave.get(rowOffset(register, size) + 4 * lane);
    this.bytes = kind.isAtomic ? bytes : Math.min(bytes, 4);
    this.#shared = 0;
    for (this.dataOffset = 0; this.dataOffset < bytes; this.dataOffset += this.bytes) {
      this.#low = this.#high = 0;
      for (let lane = 0; lane < size; lane++) {
        if (!isActive(lane)) continue;
        const own = this.#addressDwords > 0 ? laneOf(this.#register, lane) : 0;
        const offset = ((own + this.#offset) >>> 0) + this.dataOffset;
        const record = index && laneOf(registerOf(index), lane);
        const [piece] = buffer.pieces({ lane, record, offset, scalarOffset, bytes: this.bytes }, kind);
        if (!piece) continue;
        bufferRows[lane] = piece.address;
        bufferRows[MAX_LANES + lane] = piece.address / DWORD_RANGE;
        if (lane < 32) this.#low |= 1 << lane;
        else this.#high |= 1 << lane;
      }
      this.#tell(wave, "global", this.#join(bufferRows, 0, MAX_LANES));
    }
  }

  #joinRegisters({ dwords, size }: OpenWave): number {
    if (this.#addressDwords === 0) return this.#join(this.#standIn, 0, 0);
    return this.#join(dwords, rowOffset(this.#register, size) >> 2, this.#addressDwords === 2 ? size : 0);
  }

  /**
   * Joins the lanes' addresses into spans, and returns how many. Their low dwords start at `row`, and their high ones
   * `toHigh` further on, unless that is 0.
   */
  #join(rows: Int32Array, row: number, toHigh: number): number {
    const { bytes } = this;
    const shared = this.#shared;
    const sharedLow = shared | 0;
    let count = 0;
    for (let lane = nextLane(0, this.#low, this.#high); lane < MAX_LANES; ) {
      const gap = nextLane(lane, ~this.#low, ~this.#high);
      while (lane < gap) {
        const first = lane++;
        const low = rows[row + first] as number;
        const high = toHigh === 0 ? 0 : (rows[row + toHigh + first] as number);
        const end = isAboutToWrap(low) || isAboutToWrap((low + sharedLow) | 0) ? lane : gap;
        const stride = lane < end && rows[row + lane] === low ? 0 : bytes;
        for (let next = (low + stride) | 0; lane < end && rows[row + lane] === next; lane++) {
          if (toHigh !== 0 && rows[row + toHigh + lane] !== high) break;
          next = (next + stride) | 0;
        }
        addresses[count] = shared + (low >>> 0) + (high >>> 0) * DWORD_RANGE;
        lengths[count] = stride === 0 ? bytes : (lane - first) * bytes;
        firstLanes[count] = first;
        laneCounts[count++] = lane - first;
      }
      lane = nextLane(gap, this.#low, this.#high);
    }
    return count;
  }

  #tell(wave: Who, space: Spans["space"], count: number): void {
    if (count === 0) return;
    this.space = space;
    this.count = count;
    const listeners = this.#listeners;
    for (let at = 0; at < listeners.length; at++) listeners[at]?.(wave, this);
  }
}

const isAboutToWrap = (dword: number) => dword < 0 && dword >= -MAX_SPAN;

/** Keeps the low dword of each address. It returns `count`. */
function asOffsets(count: number): number {
  for (let span = 0; span < count; span++) addresses[span] = (addresses[span] as number) >>> 0;
  return count;
}

/** Drops the spans of LDS that touch nothing, and returns how many are left. */
function withoutNowhere(count: number): number {
  for (let span = 0; span < count; span++)
    if (isNowhere(addresses[span] as number)) return keepSpans((offset) => !isNowhere(offset), count);
  return count;
}

function spaceOf(flatAddress: number): Spans["space"] {
  const aperture = Math.floor(flatAddress / DWORD_RANGE);
  return aperture === Aperture.lds ? "lds" : aperture === Aperture.scratch ? "scratch" : "global";
}

/** Drops the spans that start at other addresses, and returns how many are left. */
function keepSpans(isKept: (address: number) => boolean, count: number): number {
  let kept = 0;
  for (let span = 0; span < count; span++) {
    if (!isKept(addresses[span] as number)) continue;
    for (const column of [addresses, lengths, firstLanes, laneCounts]) column[kept] = column[span] as number;
    kept++;
  }
  return kept;
}
