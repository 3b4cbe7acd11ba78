import { GRANULE } from "../layout.ts";
import { alignUp } from "../numbers.ts";

/** How much freed memory is kept from being reused, so that a late access to it still faults. */
const QUARANTINE_BYTES = 64 * 2 ** 20;

export interface Block {
  readonly start: number;
  readonly size: number;
}

/** Every block is followed by a granule that is nobody's. */
const footprint = (size: number) => alignUp(size, GRANULE) + GRANULE;
const binOf = (size: number) => 31 - Math.clz32(size);

/** Hands out ranges of the shared memory. Its records are out of any program's reach. */
export class Allocator {
  readonly #live = new Map<number, Block>();
  /** Oldest first. */
  readonly #quarantine = new Set<Block>();
  #quarantinedBytes = 0;
  /** Free ranges, by either end. Bin n has the starts of those with 2^n bytes, up to twice that. */
  readonly #endOfFree = new Map<number, number>();
  readonly #startOfFree = new Map<number, number>();
  readonly #bins = Array.from({ length: 32 }, () => new Set<number>());
  #untouchedFrom: number;

  constructor(start: number, end: number) {
    this.#untouchedFrom = start;
    this.#addFree(start, end);
  }

  /** Memory from here up has never been handed out, so it is still zero. */
  get untouchedFrom(): number {
    return this.#untouchedFrom;
  }

  allocate(size: number, alignment: number): Block | undefined {
    const take = () => this.#take(footprint(size), Math.max(alignment, GRANULE));
    let start = take();
    if (start === undefined) {
      this.#drainQuarantine(0);
      start = take();
    }
    if (start === undefined) return undefined;
    const block = { start, size };
    this.#live.set(start, block);
    this.#untouchedFrom = Math.max(this.#untouchedFrom, start + footprint(size));
    return block;
  }

  blockAt(start: number): Block | undefined {
    return this.#live.get(start);
  }

  /** Frees a block that no program had the address of. */
  release(block: Block): void {
    this.#live.delete(block.start);
    this.#addFree(block.start, block.start + footprint(block.size));
  }

  quarantine(block: Block): void {
    this.#live.delete(block.start);
    // However large it is, the newest block stays.
    this.#drainQuarantine(Math.max(QUARANTINE_BYTES - footprint(block.size), 0));
    this.#quarantine.add(block);
    this.#quarantinedBytes += footprint(block.size);
  }

  /** The block that `offset` is in or just after. This searches them all, which is fine for a fault. */
  explain(offset: number): { block: Block; freed: boolean } | undefined {
    const covers = ({ start, size }: Block) => offset >= start && offset < start + footprint(size);
    const freed = [...this.#quarantine].find(covers);
    const block = freed ?? [...this.#live.values()].find(covers);
    return block && { block, freed: freed !== undefined };
  }

  #drainQuarantine(limit: number): void {
    if (this.#quarantinedBytes <= limit) return;
    // Draining well past the limit keeps this rare: each pass starts by skipping the set's deleted entries.
    for (const block of this.#quarantine) {
      this.#quarantine.delete(block);
      this.#quarantinedBytes -= footprint(block.size);
      this.#addFree(block.start, block.start + footprint(block.size));
      if (this.#quarantinedBytes <= limit * 0.9) return;
    }
  }

  /** Looks at one range in each bin, and at all of them only if that fails. */
  #take(size: number, alignment: number): number | undefined {
    if (size >= 2 ** 32) return undefined;
    for (const isThorough of [false, true]) {
      for (let bin = binOf(size); bin < this.#bins.length; bin++) {
        const candidates = this.#bins[bin] as Set<number>;
        if (candidates.size === 0) continue;
        for (const from of candidates) {
          const start = alignUp(from, alignment);
          if (start + size <= (this.#endOfFree.get(from) as number)) return this.#carve(from, start, size);
          if (!isThorough) break;
        }
      }
    }
    return undefined;
  }

  #carve(from: number, start: number, size: number): number {
    const end = this.#removeFree(from);
    if (start > from) this.#addFree(from, start);
    if (start + size < end) this.#addFree(start + size, end);
    return start;
  }

  #addFree(from: number, to: number): void {
    const start = this.#startOfFree.get(from) ?? from;
    if (start !== from) this.#removeFree(start);
    const end = this.#endOfFree.has(to) ? this.#removeFree(to) : to;
    this.#endOfFree.set(start, end);
    this.#startOfFree.set(end, start);
    this.#bins[binOf(end - start)]?.add(start);
  }

  #removeFree(start: number): number {
    const end = this.#endOfFree.get(start) as number;
    this.#endOfFree.delete(start);
    this.#startOfFree.delete(end);
    this.#bins[binOf(end - start)]?.delete(start);
    return end;
  }
}
