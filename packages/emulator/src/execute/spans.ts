/** Finds the bytes that a memory instruction is about to touch. Precise code has written all of the wave's registers by then. */

import {
  laneStride,
  type MemoryEffect,
  type MemoryInstruction,
  type Operand,
  type WaveSize,
} from "../isa/index.ts";
import { Aperture, DWORD_RANGE, rowBytes, rowOffset, Slot } from "../layout.ts";
import { BufferDescriptor } from "../memory/buffer.ts";
import type { Memory } from "../memory/memory.ts";
import { isNowhere, NOWHERE_IN_LDS } from "../memory/nowhere.ts";
import { addressBitsOfM0 } from "../translate/memory/index.ts";
import { isVector, registerOf, slotOf } from "../translate/register-numbers.ts";
import { unpackVariant } from "../variant.ts";
import type { Spans } from "../watch.ts";
import { isAmong, lowestLane } from "./lanes.ts";
import type { OpenWave } from "./open-wave.ts";
import { SpanList } from "./span-list.ts";

// V8 folds a module's own constants into its code, but loads imported ones each time.
const RANGE = DWORD_RANGE;
const { ZEROS, SPARE_ROWS } = SpanList;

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
    return this.#dwords === 2 ? low + ((dwords[this.#slot + 1] as number) >>> 0) * RANGE : low;
  }
}

type SpanListener<Who> = (wave: Who, spans: Spans) => void;

/** Finds the spans of one instruction, and is what its listeners are given. */
export class SpanFinder<Who extends OpenWave> implements Spans {
  space: Spans["space"] = "global";
  readonly action: Spans["action"];
  bytes: number;
  dataOffset = 0;
  count = 0;
  start = Number.NaN;
  end = Number.NaN;
  readonly addresses: Float64Array;
  readonly lengths: Int32Array;
  readonly firstLanes: Int32Array;
  readonly laneCounts: Int32Array;
  readonly #list: SpanList;
  readonly #instruction: MemoryInstruction;
  readonly #listeners: readonly SpanListener<Who>[];
  /** A load straight into LDS goes on with its store. */
  readonly #next: SpanFinder<Who> | undefined;
  /** Decoded objects come in many shapes, which makes them slow to read, so what each access needs is copied here. */
  readonly #addressSpace: MemoryEffect["space"];
  readonly #offset: number;
  readonly #secondOffset: number | undefined;
  readonly #base: ScalarReader | undefined;
  readonly #scalarOffset: ScalarReader | undefined;
  /** Where the address registers are in a wave. Either is 0 if there is none. */
  readonly #lows: number;
  readonly #highs: number;
  /** An instruction that has no address register may space its lanes this far apart. */
  readonly #laneStride: number;
  /** Which lanes take part. */
  #low = 0;
  #high = 0;
  #wave: Who | undefined;

  constructor(
    memory: Memory,
    { instruction, waveSize }: { instruction: MemoryInstruction; waveSize: WaveSize },
    listeners: readonly SpanListener<Who>[],
    next?: SpanFinder<Who>,
  ) {
    const { base, address, scalarOffset, operation } = instruction;
    const effect = operation.memory as MemoryEffect;
    const list = SpanList.of(memory);
    this.action = effect.action;
    this.bytes = effect.bytes;
    this.addresses = list.addresses;
    this.lengths = list.lengths;
    this.firstLanes = list.firstLanes;
    this.laneCounts = list.laneCounts;
    this.#list = list;
    this.#instruction = instruction;
    this.#listeners = listeners;
    this.#next = next;
    // A scalar load through a descriptor is found in the same way as a vector one.
    this.#addressSpace = base?.dwords === 4 ? "buffer" : effect.space;
    this.#offset = instruction.offset;
    this.#secondOffset = instruction.secondOffset;
    this.#base = base && new ScalarReader(base);
    this.#scalarOffset = scalarOffset && new ScalarReader(scalarOffset);
    this.#lows = address ? rowOffset(registerOf(address), waveSize) : 0;
    this.#highs = address?.dwords === 2 ? this.#lows + rowBytes(waveSize) : 0;
    this.#laneStride = effect.addressing === "laneId" ? laneStride(effect) : 0;
  }

  /** Calls the listeners for each part of the access that the wave is about to make. */
  find(wave: Who): void {
    const space = this.#addressSpace;
    const shared = this.#offset + (this.#base?.read(wave) ?? 0) + (this.#scalarOffset?.read(wave) ?? 0);
    if (this.action === "store") this.#wave = wave;
    this.#useActiveLanes(wave);
    if (space === "global") this.#tell(wave, "global", this.#join(wave, shared, false));
    else if (space === "lds") this.#findInLds(wave, shared);
    else if (space === "scratch") this.#tell(wave, "scratch", this.#join(wave, shared, true));
    else if (space === "scalar") this.#findScalar(wave, shared);
    else if (space === "flat") this.#findFlat(wave, shared);
    else this.#findInBuffer(wave);
    this.#next?.find(wave);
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

  #findInLds(wave: Who, offset: number): void {
    const shared = offset + (this.#lows === 0 ? addressInM0(wave) : 0);
    this.dataOffset = 0;
    this.#tell(wave, "lds", this.#joinInLds(wave, shared));
    if (this.#secondOffset === undefined) return;
    this.dataOffset = this.bytes;
    this.#useActiveLanes(wave);
    this.#tell(wave, "lds", this.#joinInLds(wave, shared - this.#offset + this.#secondOffset));
  }

  #findScalar(wave: Who, address: number): void {
    const { bytes } = this;
    const { extent } = this.#list;
    // The hardware ignores the low bits of the address.
    const start = address - (address & (Math.min(bytes, 4) - 1));
    this.addresses[0] = extent[0] = start;
    extent[1] = start + bytes;
    this.lengths[0] = bytes;
    this.firstLanes[0] = lowestLane(this.#low, this.#high);
    this.laneCounts[0] = 1;
    this.#tell(wave, "global", 1);
  }

  #findFlat(wave: Who, shared: number): void {
    const { extent } = this.#list;
    const count = this.#join(wave, shared, false);
    const aperture = apertureOf(extent[0] as number);
    if (aperture === apertureOf(extent[1] as number)) {
      const space = spaceOf(aperture);
      this.#tell(wave, space, space === "global" ? count : this.#join(wave, shared, true));
      return;
    }
    for (const space of ["global", "lds", "scratch"] as const) {
      this.#useActiveLanes(wave);
      this.#dropLanes(this.#join(wave, shared, false), (address) => spaceOf(apertureOf(address)) !== space);
      this.#tell(wave, space, this.#join(wave, shared, space !== "global"));
    }
  }

  #findInBuffer(wave: Who): void {
    const { base, index, operation } = this.#instruction;
    const { space, action, bytes } = operation.memory as MemoryEffect;
    const buffer = new BufferDescriptor(wave, (base && slotOf(base)) ?? 0);
    const scalarOffset = this.#scalarOffset?.read(wave) ?? 0;
    if (buffer.isStack && space === "buffer") {
      this.bytes = bytes;
      this.dataOffset = 0;
      this.#tell(wave, "scratch", this.#join(wave, buffer.stackOffset(this.#offset, scalarOffset), true));
      return;
    }

    // The range check can leave out any dword of any lane.
    const kind = { isScalar: space === "scalar", isAtomic: action === "atomic" };
    const { execLow, execHigh, size } = wave;
    const { spareRows, join } = this.#list;
    const isActive = (lane: number) =>
      kind.isScalar ? lane === lowestLane(execLow, execHigh) : isAmong(lane, execLow, execHigh);
    this.bytes = kind.isAtomic ? bytes : Math.min(bytes, 4);
    for (this.dataOffset = 0; this.dataOffset < bytes; this.dataOffset += this.bytes) {
      this.#low = this.#high = 0;
      for (let lane = 0; lane < size; lane++) {
        if (!isActive(lane)) continue;
        const own = this.#lows === 0 ? 0 : wave.get(this.#lows + 4 * lane);
        const offset = ((own + this.#offset) >>> 0) + this.dataOffset;
        const record = index && wave.get(rowOffset(registerOf(index), size) + 4 * lane);
        const [piece] = buffer.pieces({ lane, record, offset, scalarOffset, bytes: this.bytes }, kind);
        if (!piece) continue;
        spareRows[lane] = piece.address;
        spareRows[64 + lane] = piece.address / RANGE;
        this.#toggle(lane);
      }
      const highs = SPARE_ROWS + rowBytes(64);
      this.#tell(wave, "global", join(SPARE_ROWS, highs, this.#low, this.#high, this.bytes, 0, 0, 0));
    }
  }

  /** Leaves out the lanes that touch nothing. */
  #joinInLds(wave: Who, shared: number): number {
    const count = this.#join(wave, shared, true);
    if ((this.#list.extent[1] as number) < NOWHERE_IN_LDS) return count;
    this.#dropLanes(count, isNowhere);
    return this.#join(wave, shared, true);
  }

  /** Joins the addresses of the lanes that take part into spans, and returns how many. */
  #join({ address }: Who, shared: number, isOffset: boolean): number {
    const lows = this.#lows === 0 ? this.#standInRow() : address + this.#lows;
    const highs = this.#highs === 0 || isOffset ? 0 : address + this.#highs;
    const { join } = this.#list;
    return join(lows, highs, this.#low, this.#high, this.bytes, shared, shared | 0, isOffset ? 1 : 0);
  }

  #standInRow(): number {
    if (this.#laneStride === 0) return ZEROS;
    for (let lane = 0; lane < 64; lane++) this.#list.spareRows[lane] = lane * this.#laneStride;
    return SPARE_ROWS;
  }

  #useActiveLanes({ execLow, execHigh }: Who): void {
    this.#low = execLow;
    this.#high = execHigh;
  }

  /** Takes out the lanes of those spans that start at such an address. */
  #dropLanes(count: number, isDropped: (address: number) => boolean): void {
    for (let span = 0; span < count; span++) {
      if (!isDropped(this.addresses[span] as number)) continue;
      const first = this.firstLanes[span] as number;
      for (let lane = first; lane < first + (this.laneCounts[span] as number); lane++) this.#toggle(lane);
    }
  }

  #toggle(lane: number): void {
    if (lane < 32) this.#low ^= 1 << lane;
    else this.#high ^= 1 << lane;
  }

  #tell(wave: Who, space: Spans["space"], count: number): void {
    if (count === 0) return;
    const { extent } = this.#list;
    this.space = space;
    this.count = count;
    this.start = extent[0] as number;
    this.end = extent[1] as number;
    const listeners = this.#listeners;
    for (let at = 0; at < listeners.length; at++) (listeners[at] as SpanListener<Who>)(wave, this);
  }
}

const addressInM0 = ({ dwords, variant }: OpenWave) =>
  (dwords[Slot.m0] as number) & addressBitsOfM0(unpackVariant(variant).traits);

const apertureOf = (flatAddress: number) => Math.floor(flatAddress / RANGE);

const spaceOf = (aperture: number): Spans["space"] =>
  aperture === Aperture.lds ? "lds" : aperture === Aperture.scratch ? "scratch" : "global";
