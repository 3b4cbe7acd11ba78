import { ByteBuffer } from "../byte-buffer.ts";

const NEWLINES = 0x0a0a0a0a;
/** A NUL, and then bytes that keep its word from being taken for a `whence`: see the idle mark in `Port`. */
const LONE_NUL = 0x5a5a5a00;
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
      const found = newlinesIn(data.getInt32(at, true));
      if (found === 0) continue;
      const newline = at + firstByte(found);
      if (newline < end) return newline - start + 1;
    }
    this.#searched = Math.max(end - start, this.#searched);
    return 0;
  }

  /**
   * Takes the first line and copies it to `words` with a NUL, searching as it copies. Returns its length with the NUL,
   * or 0 if there is no newline within `limit` bytes. Either way it may write as many bytes as that, and the last word's rest.
   */
  copyLine(limit: number, words: Int32Array, first: number): number {
    const { data, length } = this.buffer;
    const start = this.#start;
    const end = Math.min(start + limit, length);
    for (let at = start, to = first; at < end; at += 4, to++) {
      const word = data.getInt32(at, true);
      const found = newlinesIn(word);
      if (found === 0) {
        words[to] = word;
        continue;
      }
      const byte = firstByte(found);
      if (at + byte >= end) break;
      words[to] = word & (-1 >>> (24 - 8 * byte));
      if (byte === 3) words[to + 1] = LONE_NUL;
      this.#start = at + byte + 1;
      this.#searched = 0;
      return at + byte + 2 - start;
    }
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

/** Not zero if the word holds a newline. Its lowest bit is then the top one of the first. */
function newlinesIn(word: number): number {
  const differences = word ^ NEWLINES;
  return ((differences - 0x01010101) | 0) & ~differences & (0x80808080 | 0);
}

/** The index of the lowest byte that is not zero. */
function firstByte(word: number): number {
  return (31 - Math.clz32(word & ((0 - word) | 0))) >> 3;
}
