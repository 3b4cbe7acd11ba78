/**
 * Remembers who last touched each byte. A page of memory has three planes, which hold for each of their cells the last
 * plain write, two reads, and two atomic writes. A cell is as large as the accesses in its plane allow, so a wave that
 * touches an aligned run of elements takes one entry for them all.
 */

import type { Budget } from "../budget.ts";

export const PAGE_SHIFT = 12;
export const PAGE_BYTES = 1 << PAGE_SHIFT;

/** An entry is the number of a past access, and in its low bits the lane that touched the cell's first byte. Nobody is 0. */
export const LANE_BITS = 6;
export const LANE_MASK = (1 << LANE_BITS) - 1;

/** What is kept for the next block or launch, which saves the system from providing it again. */
const MOST_SPARE_BYTES = 2 ** 28;
/** About what V8 takes for a plane besides its entries. */
const PLANE_BYTES = 256;

export class Plane {
  readonly entries: Int32Array;
  /** A cell has two to the power of `shift` bytes, and two to the power of `widthShift` entries. */
  shift = 0;
  widthShift = 0;

  constructor(length: number) {
    this.entries = new Int32Array(length);
  }
}

const bytesOf = (length: number) => 4 * length + PLANE_BYTES;

/** Hands out planes full of zeros. */
export class PlanePool {
  /** How many entries the planes in use have. */
  entries = 0;
  readonly #budget: Budget;
  /** By the leading zeros of their length, which is a power of two. */
  readonly #spare: Plane[][] = Array.from({ length: 32 }, () => []);
  #spareBytes = 0;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  take(shift: number, widthShift: number): Plane {
    const length = (PAGE_BYTES >> shift) << widthShift;
    let plane = this.#spare[Math.clz32(length)]?.pop();
    if (plane) {
      this.#spareBytes -= bytesOf(length);
      plane.entries.fill(0);
    } else {
      this.#budget.spend(bytesOf(length));
      plane = new Plane(length);
    }
    this.entries += length;
    plane.shift = shift;
    plane.widthShift = widthShift;
    return plane;
  }

  giveBack(plane: Plane | undefined): void {
    if (!plane) return;
    const { length } = plane.entries;
    this.entries -= length;
    if (this.#spareBytes + bytesOf(length) > MOST_SPARE_BYTES) {
      this.#budget.refund(bytesOf(length));
    } else {
      this.#spareBytes += bytesOf(length);
      this.#spare[Math.clz32(length)]?.push(plane);
    }
  }

  /** Swaps a plane for one with smaller cells, which have the same history. */
  refine(coarse: Plane, shift: number, accesses: readonly { readonly bytes: number }[]): Plane {
    const { entries, widthShift } = coarse;
    const fine = this.take(shift, widthShift);
    const parts = 1 << (coarse.shift - shift);
    for (let at = 0; at < entries.length; at++) {
      const entry = entries[at] as number;
      if (entry === 0) continue;
      const { bytes } = accesses[entry >>> LANE_BITS] as { bytes: number };
      const first = (((at >> widthShift) * parts) << widthShift) + (at & widthShift);
      for (let part = 0; part < parts; part++)
        fine.entries[first + (part << widthShift)] = entry + (((part << shift) / bytes) | 0);
    }
    this.giveBack(coarse);
    return fine;
  }
}

/** A plane is made when its first entry is. */
export class Page {
  readonly number: number;
  writes: Plane | undefined;
  reads: Plane | undefined;
  atomics: Plane | undefined;

  constructor(number: number) {
    this.number = number;
  }

  get planes(): Int32Array[] {
    return [this.writes, this.reads, this.atomics].flatMap((plane) => (plane ? [plane.entries] : []));
  }
}

/** The shadow of global memory, or of one block's LDS. */
export class Shadow {
  readonly #pool: PlanePool;
  readonly #byNumber = new Map<number, Page>();
  readonly pages: Page[] = [];
  #recent: Page | undefined;

  constructor(pool: PlanePool) {
    this.#pool = pool;
  }

  page(number: number): Page {
    const recent = this.#recent;
    if (recent !== undefined && recent.number === number) return recent;
    let page = this.#byNumber.get(number);
    if (!page) {
      page = new Page(number);
      this.#byNumber.set(number, page);
      this.pages.push(page);
    }
    this.#recent = page;
    return page;
  }

  /** Forgets what was done to a range, and to the rest of the cells at its ends. */
  forget(address: number, size: number): void {
    if (this.pages.length === 0) return;
    const end = address + size;
    for (let number = Math.floor(address / PAGE_BYTES); number * PAGE_BYTES < end; number++) {
      const from = Math.max(address / PAGE_BYTES - number, 0);
      const to = Math.min(end / PAGE_BYTES - number, 1);
      for (const entries of this.#byNumber.get(number)?.planes ?? [])
        entries.fill(0, Math.floor(from * entries.length), Math.ceil(to * entries.length));
    }
  }

  /** Forgets everything, and gives the planes back. */
  clear(): void {
    for (const page of this.pages) {
      this.#pool.giveBack(page.writes);
      this.#pool.giveBack(page.reads);
      this.#pool.giveBack(page.atomics);
      page.writes = page.reads = page.atomics = undefined;
    }
  }
}
