/** What happens before what: launches, barriers and hand-offs. A wave is one thread of order. */

import type { Dim3, DispatchState, Trace, Traffic, WaveView } from "@gpu/emulator";
import type { Moment } from "./channels.ts";
import { type Clock, join, timeIn } from "./clock.ts";
import { needsWriteBack, Queue, type Role } from "./role.ts";

/** The time and the epoch of a store that has not completed. V8 keeps numbers up to this one unboxed. */
const IN_FLIGHT = 2 ** 30;

/** The wait counters are finite, so a store is complete once so many have followed it. */
const MOST_IN_FLIGHT = 63;
const MOST_IN_FLIGHT_TO_LDS = 15;

/** By the numbers of the queues. */
const TRAFFIC = Object.keys(Queue) as Traffic[];

/** A dispatch. Its times count the starts and ends of dispatches. */
export class Launch {
  readonly state: DispatchState;
  readonly startedAt: number;
  /** The launches that ended before it started have only lower keys. */
  readonly firstKey: number;
  endedAt = Number.POSITIVE_INFINITY;

  constructor(state: DispatchState, startedAt: number, firstKey: number) {
    this.state = state;
    this.startedAt = startedAt;
    this.firstKey = firstKey;
  }
}

export class Block {
  readonly launch: Launch;
  readonly position: Dim3;
  readonly lds: Uint8Array;
  /** In a clock, this key has the number of barriers that the block has passed. The next keys have its waves' times. */
  readonly key: number;
  /** Whether any of its waves has run an acquire fence for the whole device. */
  hasAcquired = false;
  /** What the waves that arrived at an even barrier knew, and at an odd one. No wave is two barriers ahead of another. */
  evenArrivals: Clock;
  oddArrivals: Clock;
  /** How often it has waited at the global wave sync. */
  gridRounds = 0;
  #writesBack: "unseen" | "narrow" | "wide";

  constructor(launch: Launch, position: Dim3, lds: Uint8Array, key: number) {
    this.launch = launch;
    this.position = position;
    this.lds = lds;
    this.key = key;
    this.#writesBack = needsWriteBack(launch.state) ? "narrow" : "unseen";
  }

  /** Whether what it releases reaches other blocks. Most targets release with a mere wait, which shows no scope. */
  get releasesWidely(): boolean {
    return this.#writesBack !== "narrow";
  }

  noteWriteBack(isWide: boolean): void {
    if (this.#writesBack !== "wide") this.#writesBack = isWide ? "wide" : "narrow";
  }
}

/** One access by a wave, which the shadow of each byte that it touched refers to. These objects are recycled. */
export class PastAccess implements Moment {
  readonly id: number;
  block!: Block;
  /** To compare these spares a look at the block, which has mostly left the CPU's cache. */
  blockKey = 0;
  key = 0;
  time = 0;
  passed = 0;
  known: Clock;
  trace!: Trace;
  role!: Role;
  bytes = 0;
  /** If its role has `changes`, what those gave for each lane. */
  changedBits: number[] | undefined;
  /** How often the wave had arrived at a barrier when it made the access. */
  arrivals = 0;
  /** The wave's time when the access completed. */
  completedAt = 0;
  /** How often the wave had arrived at a barrier by then. */
  epoch = 0;

  constructor(id: number) {
    this.id = id;
  }

  get isInFlight(): boolean {
    return this.epoch === IN_FLIGHT;
  }

  /** The wave's position in its block. */
  get waveIndex(): number {
    return this.key - this.blockKey - 1;
  }
}

/** The wave in one of the machine's slots. */
export class Wave implements Moment {
  block!: Block;
  key = 0;
  time = 0;
  passed = 0;
  known: Clock;
  hasReadFlag = false;
  /** Lanes that take turns at a lock are ordered up to this time: that of the last release before a read of a flag. */
  handedOverAt = 0;
  #releasedAt = 0;
  /** How often it has arrived at a barrier. Between the halves of a split one, that is more than `passed`. */
  arrivals = 0;
  /** A wait is heard before the other waves have arrived, so what they knew is taken up at the next event. */
  #isWaiting = false;
  /** Its stores that have not completed, and a bit for each queue that has some. */
  readonly #inFlight: PastAccess[][] = Object.values(Queue).map(() => []);
  #busyQueues = 0;
  /** For each queue, how often the wave had waited on its counter when those stores were issued. */
  readonly #waitCounts = new Int32Array(TRAFFIC.length);
  #view!: WaveView;

  start(block: Block, view: WaveView): void {
    this.#view = view;
    this.block = block;
    this.key = block.key + 1 + view.index;
    this.time = this.passed = this.arrivals = this.handedOverAt = this.#releasedAt = 0;
    this.hasReadFlag = false;
    this.known = undefined;
    this.#isWaiting = false;
  }

  /** Fills in the place in the order of an access that the wave makes now. */
  issue(access: PastAccess): void {
    this.resume();
    access.block = this.block;
    access.blockKey = this.block.key;
    access.key = this.key;
    access.time = access.completedAt = ++this.time;
    access.passed = this.passed;
    access.known = this.known;
    access.epoch = access.arrivals = this.arrivals;
    const { writes, observes, isAtomic, mayBeAtomic, queue } = access.role;
    if (observes) {
      this.hasReadFlag = true;
      this.handedOverAt = this.#releasedAt;
    }
    if (writes && (isAtomic || mayBeAtomic)) this.#releasedAt = this.time;
    if (queue === undefined) return;
    const stores = this.#inFlight[queue] as PastAccess[];
    if (stores.length >= (queue === Queue.lds ? MOST_IN_FLIGHT_TO_LDS : MOST_IN_FLIGHT))
      this.#complete(queue);
    stores.push(access);
    this.#waitCounts[queue] = this.#view.waitCount(TRAFFIC[queue] as Traffic);
    this.#busyQueues |= 1 << queue;
    access.epoch = IN_FLIGHT;
    // LDS is served in order, so a later flag cannot overtake a store to it. A barrier can.
    if (queue !== Queue.lds) access.completedAt = IN_FLIGHT;
  }

  /** Any wait on a store's counter is taken to complete it, which errs towards silence. */
  #completeAwaited(): void {
    for (let queue = 0; this.#busyQueues >> queue !== 0; queue++) {
      if (((this.#busyQueues >> queue) & 1) === 0) continue;
      if (this.#view.waitCount(TRAFFIC[queue] as Traffic) !== this.#waitCounts[queue]) this.#complete(queue);
    }
  }

  #complete(queue: number): void {
    const stores = this.#inFlight[queue] as PastAccess[];
    for (let store = stores.pop(); store; store = stores.pop()) {
      store.epoch = this.arrivals;
      if (store.completedAt === IN_FLIGHT) store.completedAt = ++this.time;
    }
    this.#busyQueues &= ~(1 << queue);
  }

  signal(): void {
    this.resume();
    const { block, known } = this;
    if (this.arrivals++ % 2 === 0) block.evenArrivals = join(block.evenArrivals, known);
    else block.oddArrivals = join(block.oddArrivals, known);
  }

  wait(): void {
    this.passed = this.arrivals;
    this.#isWaiting = true;
  }

  /** A barrier waits only for the waves that are alive, so to end is to arrive at the next one. */
  end(): void {
    for (let queue = 0; this.#busyQueues !== 0; queue++) this.#complete(queue);
    this.signal();
  }

  /** Catches up with what the wave has done since its last event. No other wave can have heard of that yet. */
  resume(): void {
    if (this.#busyQueues !== 0) this.#completeAwaited();
    if (!this.#isWaiting) return;
    this.#isWaiting = false;
    this.learn(this.passed % 2 === 1 ? this.block.evenArrivals : this.block.oddArrivals);
  }

  learn(clock: Clock): void {
    this.known = join(this.known, clock);
  }

  /** Whether an earlier access happens before the one that the wave makes now, in this role. */
  follows(earlier: PastAccess, role: Role): boolean {
    const { block } = this;
    if (earlier.blockKey === block.key)
      return earlier.key === this.key || earlier.epoch < this.passed || this.hasHeardOf(earlier);
    const { launch } = block;
    if (earlier.key < launch.firstKey && earlier.block.launch.endedAt < launch.startedAt) return true;
    if (!this.hasHeardOf(earlier)) return false;
    // Only an acquire keeps a plain access from a stale cache, but all writes to one place have one order anyway.
    return block.hasAcquired || role.isAtomic || role.bypassesCache || (role.writes && earlier.role.isAtomic);
  }

  hasHeardOf({ blockKey, key, epoch, completedAt }: PastAccess): boolean {
    const { known } = this;
    return known !== undefined && (completedAt <= timeIn(known, key) || epoch < timeIn(known, blockKey));
  }
}
