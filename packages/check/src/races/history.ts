/** The shadows of one space, and the past accesses that they refer to by number. Those that none refers to are used again. */

import { getHeapStatistics } from "node:v8";
import { type Budget, outOfShadowMemory } from "../budget.ts";
import { Arena } from "./arena.ts";
import { idOf, MOST_ACCESSES } from "./entry.ts";
import { PastAccess } from "./order.ts";
import { Planes, type Visitor } from "./planes.ts";
import { Shadow } from "./shadow.ts";

/** About what one takes of the JavaScript heap, with its share of a block. */
const ACCESS_BYTES = 160;
/** So few stay in the CPU's cache. */
const LEAST_BETWEEN_SWEEPS = 1 << 11;
/** A sweep may read all of the shadows, so it waits until each new access has paid for at most this many words. */
const WORDS_PER_ACCESS = 16;

export class History implements Visitor {
  /** Number 0 stands for nobody. */
  readonly accesses: PastAccess[] = [new PastAccess(0)];
  readonly planes: Planes;
  readonly #budget: Budget;
  readonly #shadows: Shadow[] = [];
  readonly #most = Math.min(MOST_ACCESSES, getHeapStatistics().heap_size_limit / 2 / ACCESS_BYTES);
  /** Which accesses the last sweep found in use. The others are handed out in order, from `#next` on. */
  #isUsed = new Uint8Array(1);
  #next = 1;
  #sinceSweep = 0;

  constructor(budget: Budget) {
    this.#budget = budget;
    this.planes = new Planes(new Arena(budget));
  }

  newShadow(recentPages: number): Shadow {
    const shadow = new Shadow(this.planes, recentPages);
    this.#shadows.push(shadow);
    return shadow;
  }

  /** An access to fill in. It must be in a shadow before the next one is taken, or it is lost. */
  take(): PastAccess {
    const isUsed = this.#isUsed;
    let id = this.#next;
    while (id < isUsed.length && isUsed[id] === 1) id++;
    this.#next = id;
    if (id >= this.accesses.length) return this.#takeAfterAll();
    this.#next++;
    this.#sinceSweep++;
    return this.accesses[id] as PastAccess;
  }

  /** Empties every shadow. Call this once no wave runs. */
  clear(): void {
    for (const shadow of this.#shadows) shadow.release();
    this.planes.arena.clear();
    this.#restart(1);
  }

  /** A sweep has found an entry. */
  meet(entry: number): void {
    this.#isUsed[idOf(entry)] = 1;
  }

  #takeAfterAll(): PastAccess {
    const wanted = Math.max(
      LEAST_BETWEEN_SWEEPS,
      this.accesses.length / 2,
      this.planes.arena.used / WORDS_PER_ACCESS,
    );
    if (this.#sinceSweep >= Math.min(wanted, this.#most / 8)) this.#sweep();
    else this.#grow();
    return this.take();
  }

  #restart(count: number): void {
    this.#isUsed = new Uint8Array(count);
    this.#next = 1;
    this.#sinceSweep = 0;
  }

  #grow(): void {
    const { accesses } = this;
    if (accesses.length >= this.#most)
      throw outOfShadowMemory(`the race check can remember ${accesses.length} accesses of one launch`);
    this.#budget.spend(ACCESS_BYTES);
    accesses.push(new PastAccess(accesses.length));
  }

  #sweep(): void {
    const { accesses } = this;
    this.#restart(accesses.length);
    for (const shadow of this.#shadows) shadow.visit(this);
    // A wave still holds its stores that are in flight.
    const isUsed = this.#isUsed;
    for (let id = 1; id < accesses.length; id++)
      if (isUsed[id] === 0 && accesses[id]?.isInFlight) isUsed[id] = 1;
  }
}
