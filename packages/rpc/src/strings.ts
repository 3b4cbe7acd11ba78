const MAX_LANES = 64;

/** One byte string for each active lane, in one block. It is lent to a call, and reused when that ends. */
export class LaneStrings {
  readonly bytes: Uint8Array;
  /** The same memory. Each string starts on a word. */
  readonly words: Int32Array;
  readonly #starts = new Int32Array(MAX_LANES);
  readonly #lengths = new Int32Array(MAX_LANES);

  constructor(capacity: number) {
    this.bytes = new Uint8Array(capacity);
    this.words = new Int32Array(this.bytes.buffer);
  }

  start(lane: number): number {
    return this.#starts[lane] as number;
  }

  length(lane: number): number {
    return this.#lengths[lane] as number;
  }

  /** A view of the lane's string: copy it to keep it past the call. */
  of(lane: number): Uint8Array {
    return this.bytes.subarray(this.start(lane), this.start(lane) + this.length(lane));
  }

  /** @internal */
  place(lane: number, start: number, length: number): void {
    this.#starts[lane] = start;
    this.#lengths[lane] = length;
  }
}

const SMALLEST_CLASS = 8;
/** Blocks up to this size are always lent: there are only so many ports. */
const SMALL_BYTES = 16 * 1024;
const BUDGET_BYTES = 32 * 1024 * 1024;

/** Recycles blocks, and rations large ones so that thousands of ports cannot each hold one at once. */
export class StringPool {
  readonly #spareByClass: LaneStrings[][] = Array.from({ length: 32 }, () => []);
  readonly #waiters: (() => void)[] = [];
  #spareBytes = 0;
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
    let block = this.#spareByClass[sizeClass]?.pop();
    if (block) this.#spareBytes -= block.bytes.length;
    else block = new LaneStrings(2 ** sizeClass);
    if (isLarge(block)) this.#largeBytesLent += block.bytes.length;
    return block;
  }

  give(block: LaneStrings): void {
    const size = block.bytes.length;
    if (this.#spareBytes + size <= BUDGET_BYTES) {
      this.#spareByClass[classOf(size)]?.push(block);
      this.#spareBytes += size;
    }
    if (isLarge(block)) {
      this.#largeBytesLent -= size;
      for (const wake of this.#waiters.splice(0)) wake();
    }
  }
}

function isLarge(block: LaneStrings): boolean {
  return block.bytes.length > SMALL_BYTES;
}

function classOf(size: number): number {
  return size <= 1 << SMALLEST_CLASS ? SMALLEST_CLASS : 32 - Math.clz32(size - 1);
}
