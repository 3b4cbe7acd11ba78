import { OutgoingStrings } from "./outgoing-strings.ts";
import { Pool } from "./pool.ts";

/** A start and a length for each of up to 64 lanes. */
const TABLE_BYTES = 64 * 2 * 4;

/** One byte string for each active lane. It is lent to a call, and reused when that ends. */
export class LaneStrings {
  /** Holds the strings, and those of other calls. */
  readonly bytes: Uint8Array;
  /** The same memory. Each string starts on a word. */
  readonly words: Int32Array;
  /** @internal The same memory, for `ByteBuffer.appendRange`. */
  readonly data: DataView;
  /** @internal Where our part of `bytes` starts, after its table. */
  readonly base: number;
  /** @internal */
  readonly capacity: number;

  /** @internal */
  constructor(slab: Slab, offset: number, capacity: number) {
    this.bytes = slab.bytes;
    this.words = slab.words;
    this.data = slab.data;
    this.base = offset + TABLE_BYTES;
    this.capacity = capacity;
  }

  /** Where a lane's string starts among the bytes. */
  start(lane: number): number {
    return this.words[(this.base >> 2) - 2 * lane - 2] as number;
  }

  /** How many bytes a lane's string has. */
  length(lane: number): number {
    return this.words[(this.base >> 2) - 2 * lane - 1] as number;
  }

  /** A view of the lane's string: copy it to keep it past the call. */
  of(lane: number): Uint8Array {
    return this.bytes.subarray(this.start(lane), this.start(lane) + this.length(lane));
  }

  /** @internal */
  place(lane: number, start: number, length: number): void {
    this.words[(this.base >> 2) - 2 * lane - 2] = start;
    this.words[(this.base >> 2) - 2 * lane - 1] = length;
  }
}

interface Slab {
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  readonly data: DataView;
}

const SMALLEST_CLASS = 6;
/** Blocks up to this size share slabs, and are always lent: there are only so many ports. */
const SMALL_BYTES = 16 * 1024;
const SLAB_BYTES = 256 * 1024;
const BUDGET_BYTES = 32 * 1024 * 1024;

/** Recycles blocks, and rations large ones so that thousands of ports cannot each hold one at once. */
export class StringPool {
  readonly replies = new Pool(() => new OutgoingStrings());

  readonly #spareByClass: LaneStrings[][] = Array.from({ length: 32 }, () => []);
  readonly #waiters: (() => void)[] = [];
  #slab = slabOf(0);
  #slabUsed = 0;
  #largeBytesSpare = 0;
  #largeBytesLent = 0;

  /** A call that holds a large block already never waits, so calls cannot deadlock over the budget. */
  mustWait(size: number, held: readonly LaneStrings[]): boolean {
    return size > SMALL_BYTES && this.#largeBytesLent >= BUDGET_BYTES && !held.some(isLarge);
  }

  vacancy(): Promise<void> {
    return new Promise((resolve) => this.#waiters.push(resolve));
  }

  take(size: number): LaneStrings {
    const sizeClass = classOf(size);
    const capacity = 1 << sizeClass;
    const spare = this.#spareByClass[sizeClass]?.pop();
    if (capacity <= SMALL_BYTES) return spare ?? this.#carve(capacity);
    this.#largeBytesLent += capacity;
    if (spare) this.#largeBytesSpare -= capacity;
    return spare ?? new LaneStrings(slabOf(TABLE_BYTES + capacity), 0, capacity);
  }

  give(block: LaneStrings): void {
    if (isLarge(block)) {
      this.#largeBytesLent -= block.capacity;
      for (const wake of this.#waiters.splice(0)) wake();
      if (this.#largeBytesSpare + block.capacity > BUDGET_BYTES) return;
      this.#largeBytesSpare += block.capacity;
    }
    this.#spareByClass[classOf(block.capacity)]?.push(block);
  }

  #carve(capacity: number): LaneStrings {
    const size = TABLE_BYTES + capacity;
    if (this.#slabUsed + size > this.#slab.bytes.length) {
      this.#slab = slabOf(SLAB_BYTES);
      this.#slabUsed = 0;
    }
    this.#slabUsed += size;
    return new LaneStrings(this.#slab, this.#slabUsed - size, capacity);
  }
}

function slabOf(size: number): Slab {
  const buffer = new ArrayBuffer(size);
  return { bytes: new Uint8Array(buffer), words: new Int32Array(buffer), data: new DataView(buffer) };
}

function isLarge(block: LaneStrings): boolean {
  return block.capacity > SMALL_BYTES;
}

function classOf(size: number): number {
  return size <= 1 << SMALLEST_CLASS ? SMALLEST_CLASS : 32 - Math.clz32(size - 1);
}
