/** The past accesses that shadows refer to by number. Those that no shadow refers to any more are used again. */

import { getHeapStatistics } from "node:v8";
import { type Budget, outOfShadowMemory } from "../budget.ts";
import { PastAccess } from "./order.ts";
import { LANE_BITS, type PlanePool, type Shadow } from "./shadow.ts";

/** About what one takes of the JavaScript heap, with its share of a block. */
const ACCESS_BYTES = 160;
const LEAST_BETWEEN_SWEEPS = 1 << 14;
/** A sweep reads every entry of the shadows, so it waits until each new access has paid for at most this many. */
const ENTRIES_PER_ACCESS = 16;

export class History {
  /** Number 0 stands for nobody. */
  readonly accesses: PastAccess[] = [new PastAccess(0)];
  readonly #budget: Budget;
  readonly #pool: PlanePool;
  readonly #shadows: () => Iterable<Shadow>;
  readonly #most = Math.min(2 ** (32 - LANE_BITS), getHeapStatistics().heap_size_limit / 2 / ACCESS_BYTES);
  /** Which accesses the last sweep found in use. The others are handed out in order, from `#next` on. */
  #isUsed = new Uint8Array(0);
  #next = 1;
  #sinceSweep = 0;

  constructor(budget: Budget, pool: PlanePool, shadows: () => Iterable<Shadow>) {
    this.#budget = budget;
    this.#pool = pool;
    this.#shadows = shadows;
  }

  /** An access to fill in. It must be in a shadow before the next one is taken, or it is lost. */
  take(): PastAccess {
    const { accesses } = this;
    for (;;) {
      while (this.#next < this.#isUsed.length && this.#isUsed[this.#next] === 1) this.#next++;
      if (this.#next < accesses.length) break;
      if (this.#isWorthSweeping) this.#sweep();
      else this.#grow();
    }
    this.#sinceSweep++;
    return accesses[this.#next++] as PastAccess;
  }

  /** Call this once every shadow is empty and no wave runs. */
  clear(): void {
    this.#isUsed = new Uint8Array(0);
    this.#next = 1;
    this.#sinceSweep = 0;
  }

  get #isWorthSweeping(): boolean {
    const wanted = Math.max(LEAST_BETWEEN_SWEEPS, this.#pool.entries / ENTRIES_PER_ACCESS);
    return this.#sinceSweep >= Math.min(wanted, this.#most / 8);
  }

  #grow(): void {
    const { accesses } = this;
    if (accesses.length >= this.#most)
      throw outOfShadowMemory(`the race check can remember ${accesses.length} accesses of one launch`);
    this.#budget.spend(ACCESS_BYTES);
    accesses.push(new PastAccess(accesses.length));
  }

  #sweep(): void {
    const isUsed = new Uint8Array(this.accesses.length);
    for (const shadow of this.#shadows()) {
      for (const page of shadow.pages) for (const plane of page.planes) mark(plane, isUsed);
    }
    // A wave still holds its stores that are in flight.
    for (const { id, isInFlight } of this.accesses) if (isInFlight) isUsed[id] = 1;
    this.clear();
    this.#isUsed = isUsed;
  }
}

function mark(plane: Int32Array, isUsed: Uint8Array): void {
  for (let at = 0; at < plane.length; at++) isUsed[(plane[at] as number) >>> LANE_BITS] = 1;
}
