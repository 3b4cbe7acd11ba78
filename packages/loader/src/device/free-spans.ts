/** A part of an arena. Neighbours are linked so that freeing can merge them. */
export interface Span {
  /** Drivers hand out addresses below 2^53, and numbers are much faster than bigints. */
  start: number;
  size: number;
  previous: Span | undefined;
  next: Span | undefined;
  /** Its place in its bin, or `TAKEN`. */
  position: number;
}

const TAKEN = -1;

/** The free parts of some arenas. */
export class FreeSpans {
  /** Bin n has the spans of at least 2^n bytes, and under twice that. */
  readonly #bins: Span[][] = Array.from({ length: 64 }, () => []);

  addArena(start: number, size: number): void {
    this.#bin({ start, size, previous: undefined, next: undefined, position: TAKEN });
  }

  take(size: number, alignment: number): Span | undefined {
    const found = this.#find(size, alignment);
    if (!found) return undefined;
    this.#unbin(found);
    const gap = alignUp(found.start, alignment) - found.start;
    const span = gap > 0 ? split(found, gap) : found;
    if (gap > 0) this.#bin(found);
    if (span.size > size) this.#bin(split(span, size));
    return span;
  }

  give(span: Span): void {
    const { previous, next } = span;
    if (next && next.position !== TAKEN) {
      this.#unbin(next);
      absorbNext(span, next);
    }
    if (previous && previous.position !== TAKEN) {
      this.#unbin(previous);
      absorbNext(previous, span);
      this.#bin(previous);
    } else {
      this.#bin(span);
    }
  }

  /** Tries one span from each bin, and searches them all only if that fails. */
  #find(size: number, alignment: number): Span | undefined {
    const first = binOf(size);
    for (let n = first; n < this.#bins.length; n++) {
      const bin = this.#bins[n] as Span[];
      const span = bin.length > 0 ? bin[bin.length - 1] : undefined;
      if (span && fits(span, size, alignment)) return span;
    }
    return this.#bins
      .slice(first)
      .flat()
      .find((span) => fits(span, size, alignment));
  }

  #bin(span: Span): void {
    span.position = (this.#bins[binOf(span.size)] as Span[]).push(span) - 1;
  }

  #unbin(span: Span): void {
    const bin = this.#bins[binOf(span.size)] as Span[];
    const last = bin.pop() as Span;
    if (last !== span) bin[span.position] = last;
    last.position = span.position;
    span.position = TAKEN;
  }
}

export function alignUp(value: number, alignment: number): number {
  return Math.ceil(value / alignment) * alignment;
}

/** Cuts `span` down to `size`, and returns the rest. */
function split(span: Span, size: number): Span {
  const { start, next } = span;
  const rest = { start: start + size, size: span.size - size, previous: span, next, position: TAKEN };
  if (next) next.previous = rest;
  span.next = rest;
  span.size = size;
  return rest;
}

function absorbNext(span: Span, next: Span): void {
  span.size += next.size;
  span.next = next.next;
  if (next.next) next.next.previous = span;
}

function fits(span: Span, size: number, alignment: number): boolean {
  return alignUp(span.start, alignment) + size <= span.start + span.size;
}

function binOf(size: number): number {
  return size < 2 ** 32 ? 31 - Math.clz32(size) : 63 - Math.clz32(size / 2 ** 32);
}
