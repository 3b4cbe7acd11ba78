/** Remembers who last touched each byte. A page has three planes: the last plain write, two reads, and two atomic writes. */

import { Pieces } from "./pieces.ts";
import { HEADER_WORDS, type Planes, type Visitor } from "./planes.ts";

export const PAGE_BYTES = 4096;

/** A page is the headers of its planes, at these distances from its index in the arena. */
export const Plane = { writes: 0, reads: HEADER_WORDS, atomics: 2 * HEADER_WORDS } as const;
const PLANES = Object.values(Plane);
const PAGE_WORDS = PLANES.length * HEADER_WORDS;

const WHOLE_PAGE = new Pieces();
WHOLE_PAGE.add(0, PAGE_BYTES, 0);

/** The shadow of global memory, or of one block's LDS. */
export class Shadow {
  readonly #planes: Planes;
  readonly #byNumber = new Map<number, number>();
  /** A map is slow, so this has the numbers and the indices of recent pages, by the low bits of the number. */
  readonly #recent: Float64Array;

  /** `recentPages` is a power of two. */
  constructor(planes: Planes, recentPages: number) {
    this.#planes = planes;
    this.#recent = new Float64Array(2 * recentPages).fill(Number.NaN);
  }

  /** Gives the index of the page with a number. */
  page(number: number): number {
    const recent = this.#recent;
    const line = (number << 1) & (recent.length - 1);
    return recent[line] === number ? (recent[line + 1] as number) | 0 : this.#fetch(number, line);
  }

  /** Tells of every entry. */
  visit(visitor: Visitor): void {
    for (const page of this.#byNumber.values())
      for (const plane of PLANES)
        if (this.#planes.exists(page + plane)) this.#planes.visit(page + plane, WHOLE_PAGE, visitor);
  }

  /** Forgets what was done to a range, and to the rest of the cells at its ends. */
  forget(address: number, size: number): void {
    if (this.#byNumber.size === 0 || size === 0) return;
    const end = address + size;
    for (let number = Math.floor(address / PAGE_BYTES); number * PAGE_BYTES < end; number++) {
      const page = this.#byNumber.get(number);
      if (page === undefined) continue;
      const from = Math.max(address - number * PAGE_BYTES, 0);
      const to = Math.min(end - number * PAGE_BYTES, PAGE_BYTES);
      for (const plane of PLANES) this.#planes.erase(page + plane, from, to);
    }
  }

  /** Forgets everything, and keeps the room. */
  clear(): void {
    for (const page of this.#byNumber.values()) for (const plane of PLANES) this.#planes.clear(page + plane);
  }

  /** Lets go of its pages, before their arena is cleared. */
  release(): void {
    if (this.#byNumber.size === 0) return;
    this.#byNumber.clear();
    this.#recent.fill(Number.NaN);
  }

  #fetch(number: number, line: number): number {
    let page = this.#byNumber.get(number);
    if (page === undefined) {
      page = this.#planes.arena.take(PAGE_WORDS, PAGE_WORDS);
      this.#byNumber.set(number, page);
    }
    this.#recent[line] = number;
    this.#recent[line + 1] = page;
    return page;
  }
}
