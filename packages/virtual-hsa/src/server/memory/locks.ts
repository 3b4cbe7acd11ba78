/** The program's own memory that it has locked for the GPUs. */

import * as hsa from "../../generated/constants.ts";
import type { Journal } from "../journal.ts";
import { demand } from "../link/calls.ts";
import { LOCKED_OFFSET } from "../link/protocol.ts";
import { PAGE } from "../system/topology.ts";
import { alignUp, type Tracked } from "./blocks.ts";
import type { LockTable } from "./lock-table.ts";

/** The program's address for what a GPU has at `address`. A kernel may use either. */
export const unlockedAddress = (address: number) =>
  address >= LOCKED_OFFSET ? address - LOCKED_OFFSET : address;

export class Locks {
  readonly #table: LockTable;
  readonly #journal: Journal;
  readonly #hasSlack: boolean;
  /** The oldest comes first. Locks may overlap. */
  readonly #locks: (Tracked & { readonly row: number })[] = [];

  constructor(table: LockTable, journal: Journal, hasSlack: boolean) {
    this.#table = table;
    this.#journal = journal;
    this.#hasSlack = hasSlack;
  }

  add(lock: Tracked, isWritable: boolean): void {
    const { address, size } = lock;
    // The driver locks pages for writing, and so refuses read-only ones.
    demand(isWritable || this.#hasSlack, hsa.HSA_STATUS_ERROR);
    const granule = this.#hasSlack ? PAGE : 1;
    const row = this.#table.add(address - (address % granule), alignUp(address + size, granule), isWritable);
    demand(row !== undefined, hsa.HSA_STATUS_ERROR_OUT_OF_RESOURCES);
    this.#locks.push({ ...lock, row });
    this.#journal.memoryChanged("pinned", size);
  }

  /** Removes the newest lock that starts at `address`, if there is one. */
  remove(address: number): void {
    const position = this.#locks.findLastIndex((lock) => lock.address === address);
    const lock = this.#locks[position];
    if (!lock) return;
    this.#locks.splice(position, 1);
    this.#table.remove(lock.row);
    this.#journal.memoryChanged("pinned", -lock.size);
  }

  /** `address` is the program's or a GPU's. */
  containing(address: number): Tracked | undefined {
    const own = unlockedAddress(address);
    return this.#locks.findLast((lock) => own >= lock.address && own < lock.address + lock.size);
  }
}
