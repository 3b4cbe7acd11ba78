import { checkLength } from "./errors.ts";

/** Below this many bytes, a loop is quicker than a call of the typed array's own methods. */
const SHORT_RUN = 32;
/** Below this many bytes, copying words in a loop is quicker than making a view to copy from. */
const SHORT_RANGE = 256;
const LEAST_CAPACITY = 256;
/** Copies move whole words, so they may read and write this far past their last byte. */
export const WORD_SLACK = 4;

/** Bytes that grow at the end. */
export class ByteBuffer {
  bytes: Uint8Array;
  /** The same memory, for words at any offset. */
  data: DataView;
  length = 0;
  /** The length that it can reach without growing. */
  capacity: number;

  constructor(capacity: number) {
    this.capacity = capacity;
    this.data = new DataView(new ArrayBuffer(capacity + WORD_SLACK));
    this.bytes = new Uint8Array(this.data.buffer);
  }

  static of(contents: Uint8Array): ByteBuffer {
    const buffer = new ByteBuffer(contents.length);
    buffer.append(contents);
    return buffer;
  }

  /** Adds `count` bytes for the caller to fill, and returns where they start. It may replace `bytes` and `data`. */
  extend(count: number): number {
    const start = this.length;
    if (start + count > this.capacity) this.#grow(start + count);
    this.length = start + count;
    return start;
  }

  append(source: Uint8Array): void {
    const at = this.extend(source.length);
    this.bytes.set(source, at);
  }

  /** Appends part of `source`, which must go on to the end of that part's last word. */
  appendRange(source: DataView, from: number, count: number): void {
    const at = this.extend(count);
    if (count < SHORT_RANGE) {
      const { data } = this;
      for (let i = 0; i < count; i += 4) data.setInt32(at + i, source.getInt32(from + i, true), true);
    } else {
      this.bytes.set(new Uint8Array(source.buffer, source.byteOffset + from, count), at);
    }
  }

  appendByte(byte: number): void {
    const at = this.extend(1);
    this.bytes[at] = byte;
  }

  appendAscii(text: string): void {
    const at = this.extend(text.length);
    for (let i = 0; i < text.length; i++) this.bytes[at + i] = text.charCodeAt(i);
  }

  appendRepeated(byte: number, count: number): void {
    if (count > 0) this.insert(this.length, byte, count);
  }

  /** Puts `count` copies of `byte` at `at`, moving what follows. */
  insert(at: number, byte: number, count: number): void {
    if (count <= 0) return;
    const end = this.extend(count);
    const { bytes } = this;
    if (end - at >= SHORT_RUN) bytes.copyWithin(at + count, at, end);
    else for (let from = end - 1; from >= at; from--) bytes[from + count] = bytes[from] as number;
    if (count >= SHORT_RUN) bytes.fill(byte, at, at + count);
    else for (let i = 0; i < count; i++) bytes[at + i] = byte;
  }

  clear(): void {
    this.length = 0;
  }

  view(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  #grow(needed: number): void {
    checkLength(needed - this.length);
    this.capacity = Math.max(needed, 2 * this.length, LEAST_CAPACITY);
    const grown = new Uint8Array(new ArrayBuffer(this.capacity + WORD_SLACK));
    grown.set(this.view());
    this.bytes = grown;
    this.data = new DataView(grown.buffer);
  }
}
