/** Compares each access with what the shadow remembers of its bytes, and enters it there. This is the hot path. */

import type { Spans } from "@gpu/emulator";
import { including } from "./channels.ts";
import { entryOfLane, entryOfSpan, idOf, isSameLane, laneAt, restOfLane } from "./entry.ts";
import type { History } from "./history.ts";
import type { Judge } from "./judge.ts";
import type { PastAccess, Wave } from "./order.ts";
import { Pieces } from "./pieces.ts";
import { type Planes, Side, type Umpire, type Visitor } from "./planes.ts";
import type { Role } from "./role.ts";
import { PAGE_BYTES, Plane, type Shadow } from "./shadow.ts";

// V8 folds a module's own constants into its code, but loads imported ones each time.
const PAGE = PAGE_BYTES;
const { writes: WRITES, reads: READS, atomics: ATOMICS } = Plane;
const { left: LEFT, right: RIGHT, neither: NEITHER } = Side;

const Rivals = { ofRead: [WRITES, ATOMICS], ofAtomic: [WRITES, READS], ofWrite: [WRITES, ATOMICS, READS] };

/** A compiler rounds a scalar load up to a power of two, so only its first half and one more dword are sure to be meant. */
const meantBytes = (bytes: number) => (bytes > 8 ? ((bytes >> 3) << 2) + 4 : bytes);

/** There is one for global memory, and one for LDS. */
export class Detector implements Visitor, Umpire {
  readonly history: History;
  readonly #accesses: readonly PastAccess[];
  readonly #planes: Planes;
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
  /** The plane in which it is entered, and those with which it is compared. */
  #target = 0;
  #rivals: readonly number[] = Rivals.ofRead;
  /** The number of an earlier access that is known to happen before it. Neighbouring bytes mostly have the same. */
  #ordered = 0;
  /** What it touches of the page that starts here, and has yet to be compared. */
  readonly #pieces = new Pieces();
  #pageStart = Number.NaN;
  /** How many bytes of an element lie in the page before, if the first piece is the rest of one. */
  #overhang = 0;

  constructor(history: History, judge: Judge, separatesLanes: boolean) {
    this.history = history;
    this.#accesses = history.accesses;
    this.#planes = history.planes;
    this.#judge = judge;
    this.#separatesLanes = separatesLanes;
  }

  /** Lets a wave that reads flags learn from the plain stores to them, since each may have been a release. */
  observeStores(wave: Wave, access: PastAccess, spans: Spans, shadow: Shadow): void {
    let seen = 0;
    for (let span = 0; span < spans.count; span++) {
      const start = spans.addresses[span] as number;
      for (let address = start; address < start + (spans.lengths[span] as number); address += spans.bytes) {
        const page = shadow.page(Math.floor(address / PAGE));
        const id = idOf(this.#planes.entryAt(page + WRITES, address & (PAGE - 1)));
        if (id !== 0 && id !== seen) this.#observe(wave, access, this.#accesses[id] as PastAccess);
        seen = id;
      }
    }
  }

  visit(wave: Wave, access: PastAccess, spans: Spans, shadow: Shadow): void {
    const { id, role } = access;
    const { count, bytes, addresses, lengths, firstLanes, laneCounts } = spans;
    this.#wave = wave;
    this.#access = access;
    this.#spans = spans;
    this.#shadow = shadow;
    this.#ordered = this.#overhang = 0;
    this.#pieces.clear();
    this.#choosePlanes(role);
    const meant = role.isScalar && !role.writes ? meantBytes(bytes) : bytes;
    const comparesLanes = this.#separatesLanes || this.#target === WRITES;
    const joinsLanes = !this.#separatesLanes && (bytes & (bytes - 1)) === 0;
    for (let span = 0; span < count; span++) {
      const address = addresses[span] as number;
      const length = lengths[span] as number;
      const lane = firstLanes[span] as number;
      if (length === bytes) {
        this.#add(address, meant, entryOfLane(id, lane));
        const lanes = comparesLanes ? (laneCounts[span] as number) : 1;
        if (lanes > 1) this.#add(address, bytes, entryOfLane(id, this.#otherLaneOf(lane, lanes)));
      } else if (joinsLanes && (address & (bytes - 1)) === 0) {
        this.#add(address, length, entryOfSpan(id, lane, (address & (PAGE - 1)) >> (31 - Math.clz32(bytes))));
      } else {
        for (let nth = 0; nth * bytes < length; nth++)
          this.#add(address + nth * bytes, bytes, entryOfLane(id, lane + nth));
      }
    }
    this.#flush();
  }

  meet(entry: number, from: number, to: number, piece: number): void {
    const id = idOf(entry);
    if (id === this.#ordered) return;
    if (this.#followsAllLanesOf(this.#accesses[id] as PastAccess)) this.#ordered = id;
    else this.#conflict(entry, from, to, piece);
  }

  /**
   * Any number of waves may read a byte, but it is enough to keep the two that are furthest apart: a write that barriers
   * and launches put after both is after all the others too.
   */
  choose(entry: number, leftEntry: number, rightEntry: number): Side {
    const left = this.#accesses[idOf(leftEntry)] as PastAccess;
    if (this.#supersedes(entry, leftEntry, left)) return LEFT;
    if (rightEntry === 0) return RIGHT;
    const right = this.#accesses[idOf(rightEntry)] as PastAccess;
    if (this.#supersedes(entry, rightEntry, right)) return RIGHT;
    if (left.blockKey !== right.blockKey) return NEITHER;
    const access = this.#access;
    const older = left.epoch < right.epoch ? LEFT : RIGHT;
    const isFurther =
      left.blockKey !== access.blockKey || (left.key === right.key && left.key !== access.key);
    // This happens between the halves of a split barrier.
    const isLater = access.epoch > Math.min(left.epoch, right.epoch);
    return isFurther || isLater ? older : NEITHER;
  }

  #choosePlanes({ writes, isAtomic, isNarrow, isLds }: Role): void {
    if (isAtomic && isNarrow && !isLds) this.#hasNarrowAtomics = true;
    this.#target = !writes ? READS : isAtomic ? ATOMICS : WRITES;
    if (!writes) this.#rivals = Rivals.ofRead;
    else this.#rivals = isAtomic && !this.#hasNarrowAtomics ? Rivals.ofAtomic : Rivals.ofWrite;
  }

  #add(address: number, length: number, entry: number): void {
    const pieces = this.#pieces;
    const from = address - this.#pageStart;
    // A store that may overlap the earlier pieces must find them in the shadow.
    const least = this.#target === WRITES ? pieces.reach : 0;
    if (from >= least && from + length <= PAGE) pieces.add(from | 0, (from | 0) + length, entry);
    else this.#addAfresh(address, length, entry);
  }

  #addAfresh(address: number, length: number, entry: number): void {
    const from = address & (PAGE - 1);
    if (this.#pieces.count > 0) this.#flush();
    this.#pageStart = address - from;
    this.#pieces.add(from, Math.min(from + length, PAGE), entry);
    if (from + length <= PAGE) return;
    this.#flush();
    this.#pageStart += PAGE;
    this.#overhang = PAGE - from;
    // A page has a multiple of 64 elements, so a span's entry holds in the next one too.
    this.#pieces.add(0, from + length - PAGE, entry);
  }

  #flush(): void {
    const pieces = this.#pieces;
    const planes = this.#planes;
    const target = this.#target;
    const page = this.#shadow.page(this.#pageStart / PAGE);
    const rivals = this.#rivals;
    for (let at = 0; at < rivals.length; at++) {
      const plane = page + (rivals[at] as number);
      if (planes.exists(plane)) planes.visit(plane, pieces, this);
    }
    if (target === WRITES) planes.replace(page + WRITES, pieces);
    else planes.offer(page + target, pieces, this);
    pieces.clear();
    this.#overhang = 0;
  }

  /** Of lanes that share an address, one that stores something other than the first does, or else the last. */
  #otherLaneOf(firstLane: number, lanes: number): number {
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

  #followsAllLanesOf(earlier: PastAccess): boolean {
    const wave = this.#wave;
    if (earlier.key !== wave.key) return wave.follows(earlier, this.#access.role);
    // No barrier can have been left out between two lanes of one instruction.
    if (earlier === this.#access) return !this.#separatesLanes && !earlier.role.writes;
    return !this.#separatesLanes || earlier.passed < wave.passed || earlier.time <= wave.handedOverAt;
  }

  #supersedes(entry: number, other: number, earlier: PastAccess): boolean {
    if (earlier.key !== this.#wave.key) return this.#wave.follows(earlier, this.#access.role);
    return !this.#separatesLanes || isSameLane(entry, other) || this.#followsAllLanesOf(earlier);
  }

  /** Tells the judge of each pair of lanes that meet between two offsets in the page. */
  #conflict(entry: number, from: number, to: number, piece: number): void {
    const access = this.#access;
    const earlier = this.#accesses[idOf(entry)] as PastAccess;
    const { froms, entries } = this.#pieces;
    const origin = (froms[piece] as number) - (piece === 0 ? this.#overhang : 0);
    for (let at = from, bytes = 0; at < to; at += bytes) {
      const offset = (at - origin) % access.bytes;
      bytes = Math.min(to - at, access.bytes - offset, restOfLane(entry, at, earlier.bytes));
      const lane = laneAt(entries[piece] as number, at, access.bytes);
      const earlierLane = laneAt(entry, at, earlier.bytes);
      if (earlier.key === access.key && earlierLane === lane) continue;
      const overlap = { address: this.#pageStart + at, bytes, offset };
      this.#judge.hear({ wave: this.#wave, access, lane, earlier, earlierLane, spans: this.#spans, overlap });
    }
  }
}
