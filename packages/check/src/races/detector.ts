/** Compares each access with what the shadow remembers of its bytes, and enters it there. This is the hot path. */

import type { Spans } from "@gpu/emulator";
import type { History } from "./history.ts";
import type { Judge } from "./judge.ts";
import { including, type PastAccess, type Wave } from "./order.ts";
import { LANE_BITS, LANE_MASK, PAGE_BYTES, type Page, type Shadow } from "./shadow.ts";

/** The largest cell is as large as the widest element of a lane. */
const LARGEST_CELL = 16;
const NEITHER = -1;

/** A compiler rounds a scalar load up to a power of two, so only its first half and one more dword are sure to be meant. */
const meantBytes = (bytes: number) => (bytes > 8 ? ((bytes >> 3) << 2) + 4 : bytes);

export class Detector {
  readonly #accesses: readonly PastAccess[];
  readonly #judge: Judge;
  /** Whether the lanes of a wave count as threads of their own. */
  readonly #separatesLanes: boolean;
  /** Until there is an atomic that is too narrow for the device, no two atomics can conflict. */
  #hasNarrowAtomics = false;

  /** These describe the access that is being visited. */
  #wave!: Wave;
  #access!: PastAccess;
  #spans!: Spans;
  #shadow!: Shadow;
  /** The number of an earlier access that is known to happen before it. Neighbouring cells mostly have the same. */
  #ordered = 0;
  /** These describe the span. */
  #start = 0;
  #firstLane = 0;

  constructor(history: History, judge: Judge, separatesLanes: boolean) {
    this.#accesses = history.accesses;
    this.#judge = judge;
    this.#separatesLanes = separatesLanes;
  }

  /** Lets a wave that reads flags learn from the plain stores to them, since each may have been a release. */
  observeStores(wave: Wave, access: PastAccess, spans: Spans, shadow: Shadow): void {
    let seen = 0;
    for (let span = 0; span < spans.count; span++) {
      const start = spans.addresses[span] as number;
      for (let address = start; address < start + (spans.lengths[span] as number); ) {
        const { writes, shift } = shadow.page(Math.floor(address / PAGE_BYTES), shiftFor(start, spans.bytes));
        const id = (writes?.[((address >>> 0) % PAGE_BYTES) >> shift] ?? 0) >>> LANE_BITS;
        if (id !== 0 && id !== seen) this.#observe(wave, access, this.#accesses[id] as PastAccess);
        seen = id;
        address += 1 << shift;
      }
    }
  }

  visit(wave: Wave, access: PastAccess, spans: Spans, shadow: Shadow): void {
    const { role } = access;
    const { count, bytes, addresses, lengths, firstLanes, laneCounts } = spans;
    this.#wave = wave;
    this.#access = access;
    this.#spans = spans;
    this.#shadow = shadow;
    this.#ordered = 0;
    if (role.isAtomic && role.isNarrow && spans.space === "global") this.#hasNarrowAtomics = true;
    const comparesLanes = this.#separatesLanes || (role.writes && !role.isAtomic);
    for (let span = 0; span < count; span++) {
      const start = addresses[span] as number;
      const length = role.isScalar && !role.writes ? meantBytes(bytes) : (lengths[span] as number);
      const firstLane = firstLanes[span] as number;
      this.#visitSpan(start, length, firstLane);
      const lanes = laneCounts[span] as number;
      if (comparesLanes && lanes > 1 && length === bytes)
        this.#visitSpan(start, length, this.#rivalOf(firstLane, lanes));
    }
  }

  /** Of lanes that share an address, one that stores something other than the first does, or else the last. */
  #rivalOf(firstLane: number, lanes: number): number {
    const spans = this.#spans;
    const lastLane = firstLane + lanes - 1;
    if (spans.action !== "store") return lastLane;
    for (let offset = 0; offset < spans.bytes; offset++) {
      const byte = spans.storedByte(firstLane, offset);
      for (let lane = firstLane + 1; lane < lastLane; lane++)
        if (spans.storedByte(lane, offset) !== byte) return lane;
    }
    return lastLane;
  }

  #observe(wave: Wave, access: PastAccess, store: PastAccess): void {
    if (store.key === wave.key) return;
    if (access.role.readsFlags && store.role.mayBeAtomic) store.role.servesAsAtomic = true;
    if (store.block !== wave.block && !store.block.releasesWidely) return;
    // It has been seen, so it is complete.
    store.completedAt = store.time;
    if (!wave.follows(store, access.role)) wave.learn(including(undefined, store));
  }

  #visitSpan(start: number, length: number, firstLane: number): void {
    this.#start = start;
    this.#firstLane = firstLane;
    const shift = shiftFor(start, this.#spans.bytes | length);
    let number = Math.floor(start / PAGE_BYTES);
    let offset = (start >>> 0) & (PAGE_BYTES - 1);
    for (let done = 0; done < length; number++, offset = 0) {
      const size = Math.min(length - done, PAGE_BYTES - offset);
      const page = this.#shadow.page(number, shift);
      this.#visitCells(page, offset >> page.shift, (offset + size) >> page.shift, done);
      done += size;
    }
  }

  /** The first of the cells is `done` bytes into the span. */
  #visitCells(page: Page, from: number, to: number, done: number): void {
    const { writes, isAtomic } = this.#access.role;
    const mayMeetAtomics = !isAtomic || this.#hasNarrowAtomics;
    if (page.writes) this.#check(page, page.writes, from, to, 0);
    if (page.atomics && mayMeetAtomics) this.#check(page, page.atomics, from, to, 1);
    if (page.reads && writes) this.#check(page, page.reads, from, to, 1);

    if (!writes) {
      page.reads ??= this.#shadow.plane(page, 2);
      this.#enterBeside(page.reads, from, to, page.shift, done);
    } else if (isAtomic) {
      page.atomics ??= this.#shadow.plane(page, 2);
      this.#enterBeside(page.atomics, from, to, page.shift, done);
    } else {
      page.writes ??= this.#shadow.plane(page, 1);
      this.#enterAlone(page.writes, from, to, page.shift, done);
    }
  }

  /** The plane has two to the power of `widthShift` entries for each cell. */
  #check(page: Page, plane: Int32Array, from: number, to: number, widthShift: number): void {
    let ordered = this.#ordered;
    for (let at = from << widthShift; at < to << widthShift; at++) {
      const entry = plane[at] as number;
      const id = entry >>> LANE_BITS;
      if (id === 0 || id === ordered) continue;
      const earlier = this.#accesses[id] as PastAccess;
      if (this.#followsAllLanesOf(earlier)) ordered = id;
      else this.#conflict(earlier, entry & LANE_MASK, page, at >> widthShift);
    }
    this.#ordered = ordered;
  }

  #followsAllLanesOf(earlier: PastAccess): boolean {
    const wave = this.#wave;
    if (earlier.key !== wave.key) return wave.follows(earlier, this.#access.role);
    // No barrier can have been left out between two lanes of one instruction.
    if (earlier === this.#access) return !this.#separatesLanes && !earlier.role.writes;
    return !this.#separatesLanes || earlier.passed < wave.passed || earlier.time <= wave.observedAt;
  }

  #conflict(earlier: PastAccess, earlierLane: number, page: Page, cell: number): void {
    const access = this.#access;
    const address = page.number * PAGE_BYTES + (cell << page.shift);
    const inSpan = address - this.#start;
    const lane = this.#firstLane + Math.floor(inSpan / access.bytes);
    if (earlier.key === access.key && earlierLane === lane) return;
    const overlap = { address, bytes: 1 << page.shift, offset: inSpan % access.bytes };
    this.#judge.hear({ wave: this.#wave, access, lane, earlier, earlierLane, spans: this.#spans, overlap });
  }

  #enterAlone(plane: Int32Array, from: number, to: number, shift: number, done: number): void {
    const { id, bytes } = this.#access;
    const first = (id << LANE_BITS) | this.#firstLane;
    if (bytes === 1 << shift) {
      const origin = first + (done >> shift) - from;
      for (let cell = from; cell < to; cell++) plane[cell] = origin + cell;
      return;
    }
    for (let cell = from; cell < to; cell++)
      plane[cell] = first + (((done + ((cell - from) << shift)) / bytes) | 0);
  }

  #enterBeside(plane: Int32Array, from: number, to: number, shift: number, done: number): void {
    const { id, bytes } = this.#access;
    const first = (id << LANE_BITS) | this.#firstLane;
    const hasCellForEachLane = bytes === 1 << shift;
    let left = 0;
    let right = 0;
    let side = 0;
    for (let cell = from, at = done; cell < to; cell++, at += 1 << shift) {
      const entry = first + (hasCellForEachLane ? at >> shift : (at / bytes) | 0);
      const nextLeft = plane[2 * cell] as number;
      const nextRight = plane[2 * cell + 1] as number;
      if (((nextLeft ^ left) | (nextRight ^ right)) >>> LANE_BITS !== 0 || this.#separatesLanes) {
        left = nextLeft;
        right = nextRight;
        side = this.#sideFor(entry, left, right);
      }
      if (side !== NEITHER) plane[2 * cell + side] = entry;
    }
  }

  /**
   * Says which of two entries gives way to a new one. Any number of waves may read a cell, but it is enough to keep the
   * two that are furthest apart: a write that barriers and launches put after both is after all the others too.
   */
  #sideFor(entry: number, leftEntry: number, rightEntry: number): number {
    if (this.#supersedes(entry, leftEntry)) return 0;
    if (this.#supersedes(entry, rightEntry)) return 1;
    const access = this.#access;
    const left = this.#accesses[leftEntry >>> LANE_BITS] as PastAccess;
    const right = this.#accesses[rightEntry >>> LANE_BITS] as PastAccess;
    if (left.block !== right.block) return NEITHER;
    const older = left.epoch < right.epoch ? 0 : 1;
    const isFurther = left.block !== access.block || (left.key === right.key && left.key !== access.key);
    // This happens between the halves of a split barrier.
    const isLater = access.epoch > Math.min(left.epoch, right.epoch);
    return isFurther || isLater ? older : NEITHER;
  }

  #supersedes(entry: number, other: number): boolean {
    if (other === 0) return true;
    const earlier = this.#accesses[other >>> LANE_BITS] as PastAccess;
    if (earlier.key !== this.#wave.key) return this.#wave.follows(earlier, this.#access.role);
    return !this.#separatesLanes || ((entry ^ other) & LANE_MASK) === 0 || this.#followsAllLanesOf(earlier);
  }
}

/** The shift of the largest cells that an address and a size are both multiples of. */
function shiftFor(address: number, bytes: number): number {
  const bits = (address >>> 0) | bytes | LARGEST_CELL;
  return 31 - Math.clz32(bits & -bits);
}
