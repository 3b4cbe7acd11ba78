/**
 * Remembers who last touched each byte. Memory is cut into pages, and a page into cells that are as large as the
 * accesses to it allow. For each cell, a plane holds the last plain write, two reads, or two atomic writes.
 */

import type { Budget } from "../budget.ts";

export const PAGE_SHIFT = 12;
export const PAGE_BYTES = 1 << PAGE_SHIFT;

/** An entry of a plane is the number of a past access, with one of its lanes in the low bits. Nobody is 0. */
export const LANE_BITS = 6;
export const LANE_MASK = (1 << LANE_BITS) - 1;

/** What is kept for the next block or launch, which saves the system from zeroing it again. */
const MOST_SPARE_BYTES = 2 ** 28;

/** Hands out planes full of zeros. */
export class PlanePool {
  /** How many entries the planes in use have. */
  entries = 0;
  readonly #budget: Budget;
  /** By the leading zeros of their length, which is a power of two. */
  readonly #spare: Int32Array[][] = Array.from({ length: 32 }, () => []);
  #spareBytes = 0;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  take(length: number): Int32Array {
    const spare = this.#spare[Math.clz32(length)]?.pop();
    if (spare) this.#spareBytes -= 4 * length;
    else this.#budget.spend(4 * length);
    this.entries += length;
    return spare ? spare.fill(0) : new Int32Array(length);
  }

  giveBack(plane: Int32Array | undefined): void {
    if (!plane) return;
    const { length } = plane;
    this.entries -= length;
    if (this.#spareBytes + 4 * length > MOST_SPARE_BYTES) {
      this.#budget.refund(4 * length);
    } else {
      this.#spareBytes += 4 * length;
      this.#spare[Math.clz32(length)]?.push(plane);
    }
  }
}

/** A plane is made when its first entry is. */
export class Page {
  readonly number: number;
  /** A cell has two to the power of this many bytes. */
  shift: number;
  writes: Int32Array | undefined;
  reads: Int32Array | undefined;
  atomics: Int32Array | undefined;

  constructor(number: number, shift: number) {
    this.number = number;
    this.shift = shift;
  }

  get planes(): Int32Array[] {
    return [this.writes, this.reads, this.atomics].filter((plane) => plane !== undefined);
  }
}

/** The shadow of global memory, or of one block's LDS. */
export class Shadow {
  readonly #pool: PlanePool;
  readonly #pages = new Map<number, Page>();
  #recent: Page | undefined;

  constructor(pool: PlanePool) {
    this.#pool = pool;
  }

  get pages(): Iterable<Page> {
    return this.#pages.values();
  }

  /** A page whose cells are no larger than `shift` says. */
  page(number: number, shift: number): Page {
    let page = this.#recent;
    if (page?.number !== number) {
      page = this.#pages.get(number);
      if (!page) {
        page = new Page(number, shift);
        this.#pages.set(number, page);
      }
      this.#recent = page;
    }
    if (page.shift > shift) this.#refine(page, shift);
    return page;
  }

  /** A new plane for a page, with `width` entries for each cell. */
  plane(page: Page, width: 1 | 2): Int32Array {
    return this.#pool.take((PAGE_BYTES >> page.shift) * width);
  }

  /** Forgets what was done to a range, and to the rest of the cells at its ends. */
  forget(address: number, size: number): void {
    if (this.#pages.size === 0) return;
    const end = address + size;
    for (let number = Math.floor(address / PAGE_BYTES); number * PAGE_BYTES < end; number++) {
      const from = Math.max(address / PAGE_BYTES - number, 0);
      const to = Math.min(end / PAGE_BYTES - number, 1);
      for (const plane of this.#pages.get(number)?.planes ?? [])
        plane.fill(0, Math.floor(from * plane.length), Math.ceil(to * plane.length));
    }
  }

  clear(): void {
    if (this.#pages.size === 0) return;
    for (const { writes, reads, atomics } of this.#pages.values()) {
      this.#pool.giveBack(writes);
      this.#pool.giveBack(reads);
      this.#pool.giveBack(atomics);
    }
    this.#pages.clear();
    this.#recent = undefined;
  }

  /** Splits each cell into smaller ones that have its history. */
  #refine(page: Page, shift: number): void {
    const steps = page.shift - shift;
    page.shift = shift;
    const split = (coarse: Int32Array | undefined, width: 1 | 2) => {
      if (!coarse) return undefined;
      const fine = this.plane(page, width);
      for (let at = 0; at < fine.length; at++) {
        const cell = at >> (width - 1);
        fine[at] = coarse[(cell >> steps) * width + (at & (width - 1))] as number;
      }
      this.#pool.giveBack(coarse);
      return fine;
    };
    page.writes = split(page.writes, 1);
    page.reads = split(page.reads, 2);
    page.atomics = split(page.atomics, 2);
  }
}
