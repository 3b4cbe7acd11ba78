/**
 * The allocator's records: one for each range of the heap, kept under the granule at which the range starts. A program
 * can make tens of millions of blocks, which as objects would exhaust JavaScript's heap, so these are typed arrays.
 */

export const Column = { state: 0, size: 1, previous: 2, next: 3 } as const;
type Column = (typeof Column)[keyof typeof Column];

const COLUMNS = 4;
const PAGE_SHIFT = 12;
const PAGE_WORDS = 1 << PAGE_SHIFT;

/** No range starts at granule 0, so it marks the ends of a list. Record 0 is never used either. */
export const NONE = 0;

/** An array of dwords that starts as zeros, and takes room only for the pages that have been written to. */
class SparseWords {
  readonly #pages = new Map<number, Uint32Array>();

  get(index: number): number {
    return this.#pages.get(index >>> PAGE_SHIFT)?.[index & (PAGE_WORDS - 1)] ?? 0;
  }

  set(index: number, value: number): void {
    let page = this.#pages.get(index >>> PAGE_SHIFT);
    if (!page) {
      page = new Uint32Array(PAGE_WORDS);
      this.#pages.set(index >>> PAGE_SHIFT, page);
    }
    page[index & (PAGE_WORDS - 1)] = value;
  }

  /** The nearest index at or before this one whose dword is not zero, or else 0. */
  lastSetFrom(index: number): number {
    let at = index;
    while (at > 0 && this.get(at) === 0) at -= this.#pages.has(at >>> PAGE_SHIFT) ? 1 : (at % PAGE_WORDS) + 1;
    return Math.max(at, 0);
  }
}

export class RangeTable {
  /** The number of each granule's record. */
  readonly #numbers = new SparseWords();
  readonly #records = new SparseWords();
  #count = 0;
  /** Erased records are linked through their `next`. */
  #firstSpare = NONE;

  /** A granule that has no record reads as zeros. */
  get(granule: number, column: Column): number {
    return this.#records.get(this.#numbers.get(granule) * COLUMNS + column);
  }

  set(granule: number, column: Column, value: number): void {
    this.#records.set((this.#numbers.get(granule) || this.#create(granule)) * COLUMNS + column, value);
  }

  erase(granule: number): void {
    const number = this.#numbers.get(granule);
    if (number === NONE) return;
    this.#numbers.set(granule, NONE);
    this.#records.set(number * COLUMNS + Column.next, this.#firstSpare);
    this.#firstSpare = number;
  }

  /** The nearest granule at or before this one that has a record. */
  recordAtOrBefore(granule: number): number {
    return this.#numbers.lastSetFrom(granule);
  }

  #create(granule: number): number {
    const number = this.#firstSpare || ++this.#count;
    this.#firstSpare = this.#records.get(number * COLUMNS + Column.next);
    this.#numbers.set(granule, number);
    return number;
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
