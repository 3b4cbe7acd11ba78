/** Hands out ranges of the fast memory. Its records are out of any program's reach. */

import { DWORD_RANGE, GRANULE } from "../layout.ts";
import { alignUp } from "../numbers.ts";
import { Column, NONE, RangeList, RangeTable } from "./ranges.ts";

/** How much freed memory is kept from being reused, so that a late access to it still faults. */
const QUARANTINE_GRANULES = (64 * 2 ** 20) / GRANULE;

export interface Block {
  readonly start: number;
  readonly size: number;
  /** Whose it is, as {@link Allocator.addOwner} numbers them. */
  readonly owner: number;
}

/**
 * A record's state. A live block's is its owner's number, and its size is in bytes. A free range's size is in granules,
 * and its last granule has a record too, by which the range after it finds its start.
 */
const State = { free: 1, endOfFree: 2, quarantined: 3, firstOwner: 4 } as const;

/** Every block is followed by a granule that is nobody's. */
const footprint = (size: number) => Math.ceil(size / GRANULE) + 1;
const binOf = (granules: number) => 31 - Math.clz32(granules);

export class Allocator {
  readonly #table = new RangeTable();
  /** Bin n has the free ranges of 2^n granules, up to twice that. */
  readonly #bins = Array.from({ length: binOf(DWORD_RANGE / GRANULE) + 1 }, () => new RangeList(this.#table));
  readonly #quarantine = new RangeList(this.#table);
  readonly #blocksByOwner = new Map<number, RangeList>();
  #nextOwner: number = State.firstOwner;
  #quarantinedGranules = 0;
  #untouchedFrom: number;

  constructor(start: number, end: number) {
    this.#untouchedFrom = start;
    this.#addFree(start / GRANULE, end / GRANULE);
  }

  /** Memory from here up has never been handed out, so it is still zero. */
  get untouchedFrom(): number {
    return this.#untouchedFrom;
  }

  addOwner(): number {
    return this.#nextOwner++;
  }

  allocate(size: number, alignment: number, owner: number): Block | undefined {
    const take = () => this.#take(footprint(size), Math.ceil(alignment / GRANULE));
    let granule = take();
    if (granule === NONE) {
      this.#drainQuarantine(0);
      granule = take();
    }
    if (granule === NONE) return undefined;
    this.#record(granule, owner, size);
    const blocks = this.#blocksByOwner.get(owner) ?? new RangeList(this.#table);
    this.#blocksByOwner.set(owner, blocks);
    blocks.push(granule);
    this.#untouchedFrom = Math.max(this.#untouchedFrom, (granule + footprint(size)) * GRANULE);
    return { start: granule * GRANULE, size, owner };
  }

  /** The live block that starts at `start`, which may be any number. */
  blockAt(start: number): Block | undefined {
    if (!(start >= 0 && start < DWORD_RANGE && start % GRANULE === 0)) return undefined;
    const block = this.#blockOf(start / GRANULE);
    return block.owner >= State.firstOwner ? block : undefined;
  }

  /** An owner's live blocks, oldest first. A block may be freed once it has been visited. */
  *blocksOf(owner: number): Iterable<Block> {
    for (const granule of this.#blocksByOwner.get(owner) ?? []) yield this.#blockOf(granule);
  }

  /** Frees a block that no program had the address of. */
  release(block: Block): void {
    this.#free(this.#disown(block));
  }

  quarantine(block: Block): void {
    const granule = this.#disown(block);
    // However large it is, the newest block stays.
    this.#drainQuarantine(Math.max(QUARANTINE_GRANULES - footprint(block.size), 0));
    this.#record(granule, State.quarantined, block.size);
    this.#quarantine.push(granule);
    this.#quarantinedGranules += footprint(block.size);
  }

  /** The block that `offset` is in or just after. */
  explain(offset: number): { block: Block; freed: boolean } | undefined {
    if (!(offset >= 0 && offset < DWORD_RANGE)) return undefined;
    const block = this.#blockOf(this.#table.recordAtOrBefore(Math.floor(offset / GRANULE)));
    if (block.owner < State.quarantined) return undefined;
    const isCovered = offset < block.start + footprint(block.size) * GRANULE;
    return isCovered ? { block, freed: block.owner === State.quarantined } : undefined;
  }

  /** The nearest live or quarantined blocks that start at or before `offset`, and within `reach` bytes after it, of those that count. */
  around(
    offset: number,
    reach: number,
    counts: (block: Block) => boolean,
  ): ({ block: Block; freed: boolean } | undefined)[] {
    if (!(offset >= 0 && offset < DWORD_RANGE)) return [];
    const isBlock = (granule: number) =>
      this.#stateAt(granule) >= State.quarantined && counts(this.#blockOf(granule));
    const granule = Math.floor(offset / GRANULE);
    let before = this.#table.recordAtOrBefore(granule);
    while (before !== NONE && !isBlock(before)) before = this.#table.recordAtOrBefore(before - 1);
    let after = granule + 1;
    while (after < granule + reach / GRANULE && !isBlock(after)) after++;
    return [before, after].map((each) =>
      isBlock(each)
        ? { block: this.#blockOf(each), freed: this.#stateAt(each) === State.quarantined }
        : undefined,
    );
  }

  #blockOf(granule: number): Block {
    return { start: granule * GRANULE, size: this.#sizeAt(granule), owner: this.#stateAt(granule) };
  }

  #stateAt(granule: number): number {
    return this.#table.get(granule, Column.state);
  }

  #sizeAt(granule: number): number {
    return this.#table.get(granule, Column.size);
  }

  #record(granule: number, state: number, size: number): void {
    this.#table.set(granule, Column.state, state);
    this.#table.set(granule, Column.size, size);
  }

  #disown({ start, owner }: Block): number {
    const blocks = this.#blocksByOwner.get(owner) as RangeList;
    blocks.remove(start / GRANULE);
    if (blocks.first === NONE) this.#blocksByOwner.delete(owner);
    return start / GRANULE;
  }

  #drainQuarantine(limit: number): void {
    while (this.#quarantinedGranules > limit) {
      const granule = this.#quarantine.first;
      this.#quarantine.remove(granule);
      this.#quarantinedGranules -= footprint(this.#sizeAt(granule));
      this.#free(granule);
    }
  }

  #free(granule: number): void {
    const end = granule + footprint(this.#sizeAt(granule));
    this.#table.erase(granule);
    this.#addFree(granule, end);
  }

  #take(granules: number, alignment: number): number {
    const from = this.#findFree(granules, alignment);
    if (from === NONE) return NONE;
    const start = alignUp(from, alignment);
    const end = this.#removeFree(from);
    if (start > from) this.#addFree(from, start);
    if (start + granules < end) this.#addFree(start + granules, end);
    return start;
  }

  /** Looks at the newest range in each bin, and at all of them only if that fails. */
  #findFree(granules: number, alignment: number): number {
    const fits = (from: number) => alignUp(from, alignment) + granules <= from + this.#sizeAt(from);
    const firstBin = binOf(Math.min(granules, DWORD_RANGE / GRANULE));
    for (let bin = firstBin; bin < this.#bins.length; bin++) {
      const { last } = this.#bins[bin] as RangeList;
      if (last !== NONE && fits(last)) return last;
    }
    for (const bin of this.#bins.slice(firstBin)) for (const from of bin) if (fits(from)) return from;
    return NONE;
  }

  /** Joins the range to its free neighbours. */
  #addFree(from: number, to: number): void {
    const before = this.#stateAt(from - 1);
    const start = before === State.free || before === State.endOfFree ? from - this.#sizeAt(from - 1) : from;
    if (start !== from) this.#removeFree(start);
    const end = this.#stateAt(to) === State.free ? this.#removeFree(to) : to;
    this.#record(end - 1, State.endOfFree, end - start);
    this.#record(start, State.free, end - start);
    this.#bins[binOf(end - start)]?.push(start);
  }

  /** Returns the range's end. */
  #removeFree(start: number): number {
    const end = start + this.#sizeAt(start);
    this.#bins[binOf(end - start)]?.remove(start);
    this.#table.erase(start);
    this.#table.erase(end - 1);
    return end;
  }
}
