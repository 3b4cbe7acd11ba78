/** A stretch of an arena. Neighbours are linked so that freeing can merge them. */
export interface Extent {
  /** Drivers hand out addresses below 2^53, and numbers are much faster than bigints. */
  start: number;
  size: number;
  previous: Extent | undefined;
  next: Extent | undefined;
  /** Its place in its bin, or `TAKEN`. */
  position: number;
}

const TAKEN = -1;

/** The free stretches of some arenas. */
export class FreeExtents {
  /** Bin n has the extents of at least 2^n bytes, and under twice that. */
  readonly #bins: Extent[][] = Array.from({ length: 64 }, () => []);

  addArena(start: number, size: number): void {
    this.#bin({ start, size, previous: undefined, next: undefined, position: TAKEN });
  }

  take(size: number, alignment: number): Extent | undefined {
    const found = this.#find(size, alignment);
    if (!found) return undefined;
    this.#unbin(found);
    const gap = alignUp(found.start, alignment) - found.start;
    const extent = gap > 0 ? split(found, gap) : found;
    if (gap > 0) this.#bin(found);
    if (extent.size > size) this.#bin(split(extent, size));
    return extent;
  }

  give(extent: Extent): void {
    const { previous, next } = extent;
    if (next && next.position !== TAKEN) {
      this.#unbin(next);
      absorbNext(extent, next);
    }
    if (previous && previous.position !== TAKEN) {
      this.#unbin(previous);
      absorbNext(previous, extent);
      this.#bin(previous);
    } else {
      this.#bin(extent);
    }
  }

  /** Tries one extent from each bin, and searches them all only if that fails. */
  #find(size: number, alignment: number): Extent | undefined {
    const first = binOf(size);
    for (let n = first; n < this.#bins.length; n++) {
      const bin = this.#bins[n] as Extent[];
      const extent = bin.length > 0 ? bin[bin.length - 1] : undefined;
      if (extent && fits(extent, size, alignment)) return extent;
    }
    return this.#bins
      .slice(first)
      .flat()
      .find((extent) => fits(extent, size, alignment));
  }

  #bin(extent: Extent): void {
    extent.position = (this.#bins[binOf(extent.size)] as Extent[]).push(extent) - 1;
  }

  #unbin(extent: Extent): void {
    const bin = this.#bins[binOf(extent.size)] as Extent[];
    const last = bin.pop() as Extent;
    if (last !== extent) bin[extent.position] = last;
    last.position = extent.position;
    extent.position = TAKEN;
  }
}

export function alignUp(value: number, alignment: number): number {
  return Math.ceil(value / alignment) * alignment;
}

/** Cuts `extent` down to `size`, and returns the rest. */
function split(extent: Extent, size: number): Extent {
  const { start, next } = extent;
  const rest = { start: start + size, size: extent.size - size, previous: extent, next, position: TAKEN };
  if (next) next.previous = rest;
  extent.next = rest;
  extent.size = size;
  return rest;
}

function absorbNext(extent: Extent, next: Extent): void {
  extent.size += next.size;
  extent.next = next.next;
  if (next.next) next.next.previous = extent;
}

function fits(extent: Extent, size: number, alignment: number): boolean {
  return alignUp(extent.start, alignment) + size <= extent.start + extent.size;
}

function binOf(size: number): number {
  return size < 2 ** 32 ? 31 - Math.clz32(size) : 63 - Math.clz32(size / 2 ** 32);
}
