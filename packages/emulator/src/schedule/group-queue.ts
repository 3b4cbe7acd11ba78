/**
 * Hands out the workgroups of a grid to threads, lowest first. A thread takes a batch at a time, since short workgroups
 * would otherwise spend their time on this queue. It gives back what it has not started when its turn ends, because a
 * resident workgroup may be waiting for one of those.
 */

import { MAX_THREADS } from "../layout.ts";

/** Consecutive workgroups, by their number in the grid. */
export interface Batch {
  readonly first: number;
  readonly count: number;
}

/** The first eight bytes hold the lock. The rest are doubles, since a grid can have more than 2^32 workgroups. */
const Cell = { unstarted: 1, unfinished: 2, batches: 3, firstBatch: 4 } as const;
/** A batch is split off only when no other has been given back, so there is at most one for each thread, besides the rest of the grid. */
const MAX_BATCHES = MAX_THREADS + 1;
const SPINS = 64;
const NAP_MS = 0.05;

export class GroupQueue {
  readonly buffer: SharedArrayBuffer;
  readonly #lock: Int32Array;
  /** The batches are a stack of pairs, with the lowest on top and the rest of the grid at the bottom. */
  readonly #cells: Float64Array;

  constructor(buffer: SharedArrayBuffer) {
    this.buffer = buffer;
    this.#lock = new Int32Array(buffer, 0, 1);
    this.#cells = new Float64Array(buffer);
  }

  static create(groups: number): GroupQueue {
    const queue = new GroupQueue(new SharedArrayBuffer(8 * (Cell.firstBatch + 2 * MAX_BATCHES)));
    queue.#cells.set([groups, groups, 1, 0, groups], Cell.unstarted);
    return queue;
  }

  get unstarted(): number {
    return this.#locked(() => this.#get(Cell.unstarted));
  }

  get unfinished(): number {
    return this.#locked(() => this.#get(Cell.unfinished));
  }

  /** Takes up to `wanted` workgroups, or else a whole batch that was given back. */
  take(wanted: number): Batch | undefined {
    return this.#locked(() => {
      const batches = this.#get(Cell.batches);
      const top = Cell.firstBatch + 2 * (batches - 1);
      const [first, available] = [this.#get(top), this.#get(top + 1)];
      const count = batches > 1 ? available : Math.min(wanted, available);
      if (count === 0) return undefined;
      if (batches > 1) this.#add(Cell.batches, -1);
      else this.#cells.set([first + count, available - count], top);
      this.#add(Cell.unstarted, -count);
      return { first, count };
    });
  }

  giveBack({ first, count }: Batch): void {
    this.#locked(() => {
      let at = Cell.firstBatch + 2 * this.#get(Cell.batches);
      for (; this.#get(at - 2) < first; at -= 2) this.#cells.copyWithin(at, at - 2, at);
      this.#cells.set([first, count], at);
      this.#add(Cell.batches, 1);
      this.#add(Cell.unstarted, count);
    });
  }

  finish(groups: number): void {
    this.#locked(() => this.#add(Cell.unfinished, -groups));
  }

  #get(cell: number): number {
    return this.#cells[cell] as number;
  }

  #add(cell: number, amount: number): void {
    this.#cells[cell] = this.#get(cell) + amount;
  }

  /** The lock is held for a few instructions, so a thread that finds it taken spins, and naps only if that goes on. */
  #locked<T>(action: () => T): T {
    for (let tries = 0; Atomics.exchange(this.#lock, 0, 1) === 1; tries++) {
      if (tries > SPINS) Atomics.wait(this.#lock, 0, 1, NAP_MS);
    }
    const result = action();
    Atomics.store(this.#lock, 0, 0);
    return result;
  }
}
