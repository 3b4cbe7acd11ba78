/** Compares each access with what the shadow remembers of its bytes, and enters it there. This is the hot path. */

import type { Spans } from "@gpu/emulator";
import { including } from "./channels.ts";
import type { History } from "./history.ts";
import type { Judge } from "./judge.ts";
import type { PastAccess, Wave } from "./order.ts";
import {
  LANE_BITS,
  LANE_MASK,
  PAGE_BYTES,
  type Page,
  type Plane,
  type PlanePool,
  type Shadow,
} from "./shadow.ts";

/** A cell is no larger than an element, unless it holds a run of so many bytes. Shorter runs would soon be refined. */
const RunShift = { least: 5, most: 8 } as const;
const NEITHER = -1;

/** A compiler rounds a scalar load up to a power of two, so only its first half and one more dword are sure to be meant. */
const meantBytes = (bytes: number) => (bytes > 8 ? ((bytes >> 3) << 2) + 4 : bytes);

export class Detector {
  readonly #accesses: readonly PastAccess[];
  readonly #pool: PlanePool;
  readonly #judge: Judge;
  /** Whether the lanes of a wave count as threads of their own. */
  readonly #separatesLanes: boolean;
  /** Until there is an atomic that is too narrow for the device, no two atomics can conflict. */
  #hasNarrowAtomics = false;

  /** These describe the access that is being visited. */
  #wave!: Wave;
  #access!: PastAccess;
  #spans!: Spans;
  /** The number of an earlier access that is known to happen before it. Neighbouring cells mostly have the same. */
  #ordered = 0;
  /** These describe the part of a span that is in one page: its offsets there, and where the span starts. */
  #from = 0;
  #to = 0;
  #origin = 0;
  #firstLane = 0;

  constructor(history: History, pool: PlanePool, judge: Judge, separatesLanes: boolean) {
    this.#accesses = history.accesses;
    this.#pool = pool;
    this.#judge = judge;
    this.#separatesLanes = separatesLanes;
  }

  /** Lets a wave that reads flags learn from the plain stores to them, since each may have been a release. */
  observeStores(wave: Wave, access: PastAccess, spans: Spans, shadow: Shadow): void {
    let seen = 0;
    for (let span = 0; span < spans.count; span++) {
      const start = spans.addresses[span] as number;
      for (let address = start; address < start + (spans.lengths[span] as number); address += spans.bytes) {
        const { writes } = shadow.page(Math.floor(address / PAGE_BYTES));
        const id = (writes?.entries[((address >>> 0) % PAGE_BYTES) >> writes.shift] ?? 0) >>> LANE_BITS;
        if (id !== 0 && id !== seen) this.#observe(wave, access, this.#accesses[id] as PastAccess);
        seen = id;
      }
    }
  }

  visit(wave: Wave, access: PastAccess, spans: Spans, shadow: Shadow): void {
    const { role } = access;
    const { count, bytes, addresses, lengths, firstLanes, laneCounts } = spans;
    this.#wave = wave;
    this.#access = access;
    this.#spans = spans;
    this.#ordered = 0;
    if (role.isAtomic && role.isNarrow && spans.space === "global") this.#hasNarrowAtomics = true;
    const comparesLanes = this.#separatesLanes || (role.writes && !role.isAtomic);
    for (let span = 0; span < count; span++) {
      const length = role.isScalar && !role.writes ? meantBytes(bytes) : (lengths[span] as number);
      const firstLane = firstLanes[span] as number;
      const lanes = laneCounts[span] as number;
      const address = addresses[span] as number;
      const page = Math.floor(address / PAGE_BYTES);
      const offset = address & (PAGE_BYTES - 1);
      if (lanes === 1 && this.#visitLoneCell(shadow.page(page), offset, length, firstLane)) continue;
      this.#visitSpan(shadow, page, offset, length, firstLane);
      if (comparesLanes && lanes > 1 && length === bytes)
        this.#visitSpan(shadow, page, offset, length, this.#rivalOf(firstLane, lanes));
    }
  }

  /**
   * Scattered lanes come one at a time, and most of them find a cell of their own size with nothing to compare. This
   * enters such a lane with none of the set-up for a span. It returns false for any other.
   */
  #visitLoneCell(page: Page, offset: number, length: number, lane: number): boolean {
    const { id, role } = this.#access;
    const { writes, reads, atomics } = page;
    const plane = !role.writes ? reads : role.isAtomic ? atomics : writes;
    if (plane === undefined || length !== 1 << plane.shift || (offset & (length - 1)) !== 0) return false;
    if (!this.#isSettled(writes, offset, length) || (role.writes && !this.#isSettled(reads, offset, length)))
      return false;
    if ((!role.isAtomic || this.#hasNarrowAtomics) && !this.#isSettled(atomics, offset, length)) return false;

    const { entries, shift, widthShift } = plane;
    const entry = (id << LANE_BITS) | lane;
    const at = (offset >> shift) << widthShift;
    const left = entries[at] as number;
    const side = widthShift === 0 || left === 0 ? 0 : this.#sideFor(entry, left, entries[at + 1] as number);
    if (side !== NEITHER) entries[at + side] = entry;
    return true;
  }

  /** Whether one cell of a plane holds all of these bytes, and only accesses that are known to be ordered. */
  #isSettled(plane: Plane | undefined, offset: number, length: number): boolean {
    if (plane === undefined) return true;
    const { entries, shift, widthShift } = plane;
    const at = (offset >> shift) << widthShift;
    const left = (entries[at] as number) >>> LANE_BITS;
    const right = (entries[at + widthShift] as number) >>> LANE_BITS;
    const ordered = this.#ordered;
    return length <= 1 << shift && (left === 0 || left === ordered) && (right === 0 || right === ordered);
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

  #visitSpan(shadow: Shadow, page: number, offset: number, length: number, firstLane: number): void {
    const shift = this.#shiftFor(offset, length);
    this.#firstLane = firstLane;
    this.#origin = this.#from = offset;
    this.#to = Math.min(offset + length, PAGE_BYTES);
    this.#visitPage(shadow.page(page), shift);
    if (offset + length <= PAGE_BYTES) return;
    this.#origin = offset - PAGE_BYTES;
    this.#from = 0;
    this.#to = offset + length - PAGE_BYTES;
    this.#visitPage(shadow.page(page + 1), shift);
  }

  /** The largest cells that a span covers wholly, and from which the lane of any byte can be worked out. */
  #shiftFor(offset: number, length: number): number {
    const { bytes } = this.#access;
    const run = trailingZeros(offset | length | (1 << RunShift.most));
    const isRun = run >= RunShift.least && (bytes & (bytes - 1)) === 0 && !this.#separatesLanes;
    return isRun ? run : trailingZeros(offset | length | bytes);
  }

  #visitPage(page: Page, shift: number): void {
    const { writes, isAtomic } = this.#access.role;
    if (page.writes !== undefined) this.#check(page, page.writes);
    if (page.atomics !== undefined && (!isAtomic || this.#hasNarrowAtomics)) this.#check(page, page.atomics);
    if (page.reads !== undefined && writes) this.#check(page, page.reads);

    if (!writes) {
      if (!suits(page.reads, shift)) page.reads = this.#planeFor(page.reads, shift, 1);
      this.#enterBeside(page.reads as Plane);
    } else if (isAtomic) {
      if (!suits(page.atomics, shift)) page.atomics = this.#planeFor(page.atomics, shift, 1);
      this.#enterBeside(page.atomics as Plane);
    } else {
      if (!suits(page.writes, shift)) page.writes = this.#planeFor(page.writes, shift, 0);
      this.#enterAlone(page.writes as Plane);
    }
  }

  #planeFor(coarse: Plane | undefined, shift: number, widthShift: number): Plane {
    return coarse ? this.#pool.refine(coarse, shift, this.#accesses) : this.#pool.take(shift, widthShift);
  }

  #check(page: Page, { entries, shift, widthShift }: Plane): void {
    const end = (((this.#to - 1) >> shift) + 1) << widthShift;
    let ordered = this.#ordered;
    for (let at = (this.#from >> shift) << widthShift; at < end; at++) {
      const id = (entries[at] as number) >>> LANE_BITS;
      if (id === 0 || id === ordered) continue;
      if (this.#followsAllLanesOf(this.#accesses[id] as PastAccess)) ordered = id;
      else this.#conflict(page, entries[at] as number, (at >> widthShift) << shift, 1 << shift);
    }
    this.#ordered = ordered;
  }

  #followsAllLanesOf(earlier: PastAccess): boolean {
    const wave = this.#wave;
    if (earlier.key !== wave.key) return wave.follows(earlier, this.#access.role);
    // No barrier can have been left out between two lanes of one instruction.
    if (earlier === this.#access) return !this.#separatesLanes && !earlier.role.writes;
    return !this.#separatesLanes || earlier.passed < wave.passed || earlier.time <= wave.handedOverAt;
  }

  /** Tells the judge of each pair of lanes that meet in a cell. */
  #conflict(page: Page, entry: number, cellStart: number, cellBytes: number): void {
    const access = this.#access;
    const earlier = this.#accesses[entry >>> LANE_BITS] as PastAccess;
    const end = Math.min(cellStart + cellBytes, this.#to);
    for (let at = Math.max(cellStart, this.#from), bytes = 0; at < end; at += bytes) {
      const [own, other] = [at - this.#origin, at - cellStart];
      const offset = own % access.bytes;
      bytes = Math.min(end - at, access.bytes - offset, earlier.bytes - (other % earlier.bytes));
      const lane = this.#firstLane + Math.floor(own / access.bytes);
      const earlierLane = (entry & LANE_MASK) + Math.floor(other / earlier.bytes);
      if (earlier.key === access.key && earlierLane === lane) continue;
      const overlap = { address: page.number * PAGE_BYTES + at, bytes, offset };
      this.#judge.hear({ wave: this.#wave, access, lane, earlier, earlierLane, spans: this.#spans, overlap });
    }
  }

  /** The entry of the access for the cell that starts at an offset in the page. */
  #entryAt(offset: number): number {
    const { id, bytes } = this.#access;
    const inSpan = offset - this.#origin;
    return (id << LANE_BITS) + this.#firstLane + (inSpan < bytes ? 0 : (inSpan / bytes) | 0);
  }

  #enterAlone({ entries, shift }: Plane): void {
    const end = this.#to >> shift;
    const hasCellForEachLane = this.#access.bytes === 1 << shift;
    let entry = 0;
    for (let cell = this.#from >> shift; cell < end; cell++) {
      entry = hasCellForEachLane && entry !== 0 ? entry + 1 : this.#entryAt(cell << shift);
      entries[cell] = entry;
    }
  }

  #enterBeside({ entries, shift }: Plane): void {
    const end = this.#to >> shift;
    const hasCellForEachLane = this.#access.bytes === 1 << shift;
    // Unless lanes are threads, the choice is the same for all cells that hold the same two accesses.
    const ignored = this.#separatesLanes ? 0 : LANE_BITS;
    let entry = 0;
    let left = 0;
    let right = 0;
    let side = 0;
    for (let cell = this.#from >> shift; cell < end; cell++) {
      entry = hasCellForEachLane && entry !== 0 ? entry + 1 : this.#entryAt(cell << shift);
      const nextLeft = entries[2 * cell] as number;
      const nextRight = entries[2 * cell + 1] as number;
      if (((nextLeft ^ left) | (nextRight ^ right)) >> ignored !== 0) {
        left = nextLeft;
        right = nextRight;
        side = this.#sideFor(entry, left, right);
      }
      if (side !== NEITHER) entries[2 * cell + side] = entry;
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

const trailingZeros = (bits: number) => 31 - Math.clz32(bits & -bits);

const suits = (plane: Plane | undefined, shift: number) => plane !== undefined && plane.shift <= shift;
