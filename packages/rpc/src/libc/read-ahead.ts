import { ByteBuffer } from "../byte-buffer.ts";

const NEWLINE = 10;
/** A buffer that one long read has grown past this size is let go afterwards. */
const KEPT_BYTES = 256 * 1024;

/** The bytes that a stream has read, or that the program has pushed back, and that no call has taken yet. */
export class ReadAhead {
  #buffer = new ByteBuffer(0);
  #start = 0;
  /** This many bytes from the start are known to hold no newline, so a long line is searched only once. */
  #searched = 0;

  get length(): number {
    return this.#buffer.length - this.#start;
  }

  /** The length of the first line, with its newline, or 0 if there is no newline within `limit` bytes. */
  lineLength(limit: number): number {
    const { bytes } = this.#buffer;
    const start = this.#start;
    const end = start + Math.min(limit, this.length);
    let at = start + this.#searched;
    while (at < end && bytes[at] !== NEWLINE) at++;
    this.#searched = at - start;
    return at < end ? at - start + 1 : 0;
  }

  moveTo(out: ByteBuffer, count: number): void {
    out.appendRange(this.#buffer.data, this.#start, count);
    this.#start += count;
    this.#searched = Math.max(this.#searched - count, 0);
  }

  pushBack(byte: number): void {
    if (this.#start === 0) this.#buffer.insert(0, byte, 1);
    else this.#buffer.bytes[--this.#start] = byte;
    this.#searched = 0;
  }

  append(bytes: Uint8Array): void {
    if (this.#start > 0) {
      const rest = this.#buffer.view().subarray(this.#start);
      if (this.#buffer.bytes.length > KEPT_BYTES && rest.length < KEPT_BYTES)
        this.#buffer = new ByteBuffer(0);
      this.#buffer.length = 0;
      this.#buffer.append(rest);
      this.#start = 0;
    }
    this.#buffer.append(bytes);
  }

  discard(): void {
    this.#buffer.length = 0;
    this.#start = 0;
    this.#searched = 0;
  }
}
