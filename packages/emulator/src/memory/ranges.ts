/**
 * The allocator's records: one for each range of the heap, kept under the granule at which the range starts. A program
 * can make tens of millions of blocks, which as objects would exhaust JavaScript's heap, so these are typed arrays.
 */

import { DWORD_RANGE, GRANULE } from "../layout.ts";

export const Column = { state: 0, size: 1, previous: 2, next: 3 } as const;
type Column = (typeof Column)[keyof typeof Column];

const COLUMNS = 4;
const PAGE_SHIFT = 10;
const PAGE_GRANULES = 1 << PAGE_SHIFT;

/** No range starts at granule 0, so it marks the ends of a list. */
export const NONE = 0;

export class RangeTable {
  /** A page is made when a record in it is first set. */
  readonly #pages: (Uint32Array | undefined)[] = new Array(DWORD_RANGE / GRANULE / PAGE_GRANULES);

  get(granule: number, column: Column): number {
    return this.#pages[granule >>> PAGE_SHIFT]?.[(granule % PAGE_GRANULES) * COLUMNS + column] ?? 0;
  }

  set(granule: number, column: Column, value: number): void {
    const page = this.#pages[granule >>> PAGE_SHIFT] ?? new Uint32Array(PAGE_GRANULES * COLUMNS);
    this.#pages[granule >>> PAGE_SHIFT] = page;
    page[(granule % PAGE_GRANULES) * COLUMNS + column] = value;
  }

  /** The nearest granule at or before this one whose state is not zero. */
  recordAtOrBefore(granule: number): number {
    let at = granule;
    while (at > NONE && this.get(at, Column.state) === 0)
      at -= this.#pages[at >>> PAGE_SHIFT] ? 1 : (at % PAGE_GRANULES) + 1;
    return Math.max(at, NONE);
  }
}

/** A list of ranges, oldest first, that is linked through their records. A range is in one list at most. */
export class RangeList {
  first = NONE;
  last = NONE;
  readonly #table: RangeTable;

  constructor(table: RangeTable) {
    this.#table = table;
  }

  push(granule: number): void {
    this.#link(this.last, granule);
    this.#link(granule, NONE);
  }

  remove(granule: number): void {
    this.#link(this.#table.get(granule, Column.previous), this.#table.get(granule, Column.next));
  }

  /** A range may be removed once it has been visited. */
  *[Symbol.iterator](): Iterator<number> {
    for (let granule = this.first, next = NONE; granule !== NONE; granule = next) {
      next = this.#table.get(granule, Column.next);
      yield granule;
    }
  }

  #link(before: number, after: number): void {
    if (before === NONE) this.first = after;
    else this.#table.set(before, Column.next, after);
    if (after === NONE) this.last = before;
    else this.#table.set(after, Column.previous, before);
  }
}
