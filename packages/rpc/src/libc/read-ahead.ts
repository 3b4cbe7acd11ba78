import { ByteBuffer } from "../byte-buffer.ts";

const NEWLINES = 0x0a0a0a0a;
/** A buffer that one long read has grown past this size is let go afterwards. */
const KEPT_BYTES = 256 * 1024;

/** The bytes that a stream has read, or that the program has pushed back, and that no call has taken yet. */
export class ReadAhead {
  buffer = new ByteBuffer(0);
  #start = 0;
  /** This many bytes from the start are known to hold no newline, so a long line is searched only once. */
  #searched = 0;

  get length(): number {
    return this.buffer.length - this.#start;
  }

  /** The length of the first line, with its newline, or 0 if there is no newline within `limit` bytes. */
  lineLength(limit: number): number {
    const { data } = this.buffer;
    const start = this.#start;
    const end = start + Math.min(limit, this.length);
    for (let at = start + this.#searched; at < end; at += 4) {
      const differences = data.getInt32(at, true) ^ NEWLINES;
      // The lowest bit that this sets is the top one of the first byte that is zero.
      const zeros = ((differences - 0x01010101) | 0) & ~differences & (0x80808080 | 0);
      if (zeros === 0) continue;
      const newline = at + ((31 - Math.clz32(zeros & ((0 - zeros) | 0))) >> 3);
      if (newline < end) return newline - start + 1;
    }
    this.#searched = Math.max(end - start, this.#searched);
    return 0;
  }

  /** Returns where in `buffer` the bytes lie, until more are added. */
  take(count: number): number {
    this.#start += count;
    this.#searched = Math.max(this.#searched - count, 0);
    return this.#start - count;
  }

  pushBack(byte: number): void {
    if (this.#start === 0) this.buffer.insert(0, byte, 1);
    else this.buffer.bytes[--this.#start] = byte;
    this.#searched = 0;
  }

  append(bytes: Uint8Array): void {
    if (this.#start > 0) {
      const rest = this.buffer.view().subarray(this.#start);
      if (this.buffer.capacity > KEPT_BYTES && rest.length < KEPT_BYTES) this.buffer = new ByteBuffer(0);
      this.buffer.length = 0;
      this.buffer.append(rest);
      this.#start = 0;
    }
    this.buffer.append(bytes);
  }

  discard(): void {
    this.buffer.length = 0;
    this.#start = 0;
    this.#searched = 0;
  }
}
