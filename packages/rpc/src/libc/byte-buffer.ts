import { checkLength } from "../errors.ts";

/** Below this, a loop beats making a view for `set`. */
const SHORT_COPY = 48;

/** Bytes that grow at the end. */
export class ByteBuffer {
  bytes: Uint8Array;
  length = 0;

  constructor(capacity: number) {
    this.bytes = new Uint8Array(capacity);
  }

  /** Adds `count` bytes for the caller to fill, and returns where they start. It may replace `bytes`. */
  extend(count: number): number {
    const start = this.length;
    if (start + count > this.bytes.length) this.#grow(start + count);
    this.length = start + count;
    return start;
  }

  append(source: Uint8Array, from = 0, count = source.length): void {
    const at = this.extend(count);
    const { bytes } = this;
    if (count < SHORT_COPY) for (let i = 0; i < count; i++) bytes[at + i] = source[from + i] as number;
    else bytes.set(source.subarray(from, from + count), at);
  }

  appendByte(byte: number): void {
    const at = this.extend(1);
    this.bytes[at] = byte;
  }

  appendAscii(text: string): void {
    const at = this.extend(text.length);
    for (let i = 0; i < text.length; i++) this.bytes[at + i] = text.charCodeAt(i);
  }

  /** Puts `count` copies of `byte` at `at`, moving what follows. */
  insert(at: number, byte: number, count: number): void {
    if (count <= 0) return;
    const end = this.extend(count);
    this.bytes.copyWithin(at + count, at, end).fill(byte, at, at + count);
  }

  view(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  #grow(needed: number): void {
    checkLength(needed - this.length);
    const grown = new Uint8Array(Math.max(needed, 2 * this.length));
    grown.set(this.view());
    this.bytes = grown;
  }
}
