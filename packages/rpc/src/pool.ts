const SPARE_BYTES = 32 * 1024 * 1024;

export interface Reusable {
  /** The bytes of memory that it holds. */
  readonly capacity: number;
  clear(): void;
}

/** Recycles buffers, and keeps only so much memory in those that are not in use. */
export class Pool<Buffer extends Reusable> {
  readonly #make: () => Buffer;
  readonly #spare: Buffer[] = [];
  #spareBytes = 0;

  constructor(make: () => Buffer) {
    this.#make = make;
  }

  /** Returns an empty buffer. */
  take(): Buffer {
    const buffer = this.#spare.pop();
    if (!buffer) return this.#make();
    this.#spareBytes -= buffer.capacity;
    return buffer;
  }

  give(buffer: Buffer): void {
    if (this.#spareBytes + buffer.capacity > SPARE_BYTES) return;
    this.#spareBytes += buffer.capacity;
    buffer.clear();
    this.#spare.push(buffer);
  }
}
