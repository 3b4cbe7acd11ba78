import type { ByteBuffer } from "../byte-buffer.ts";
import type { Awaitable } from "../exchange.ts";
import type { OpenFile, Source, Whence } from "./host.ts";
import { ReadAhead } from "./read-ahead.ts";
import { DeferredWriter, DirectWriter, type WriteBehind, type Writer } from "./writers.ts";

export const EOF = -1;
export const SHORTEST_READ_BYTES = 4 * 1024;
export const LONGEST_READ_BYTES = 64 * 1024;

type Backing = Source & Partial<OpenFile>;

export interface StreamOptions {
  readonly read: boolean;
  readonly write: boolean;
  /** The file's path, if its writes may be held back. */
  readonly deferredAs?: Uint8Array | undefined;
}

/** Reads go here first. One that has to wait takes it along, since its stream's buffer may move meanwhile. */
let spareChunk: Uint8Array | undefined;

/** A `FILE`. */
export class Stream {
  eof = false;
  /** The protocol carries no errno, so this flag is all that the program can learn of a failure. */
  error = false;
  readonly ahead = new ReadAhead();

  readonly #backing: Backing;
  readonly #readable: boolean;
  readonly #writable: boolean;
  readonly #writer: Writer;
  readonly #writeBehind: WriteBehind;
  /** Reads start short after a seek and double, so that looking up a record does not cost a long one. */
  #readBytes = SHORTEST_READ_BYTES;
  #filling: Promise<boolean> | undefined;

  constructor(backing: Backing, { read, write, deferredAs }: StreamOptions, writeBehind: WriteBehind) {
    const file = write ? (backing as OpenFile) : undefined;
    this.#backing = backing;
    this.#readable = read;
    this.#writable = write;
    this.#writeBehind = writeBehind;
    this.#writer =
      deferredAs && file?.identity !== undefined
        ? new DeferredWriter(file, deferredAs, file.identity, writeBehind, () => this.#fail())
        : new DirectWriter(file, writeBehind);
  }

  /** Reads ahead once, by `most` bytes at most, and returns whether more came. Calls that wait share the read. */
  fill(most: number): Awaitable<boolean> {
    if (this.eof) return false;
    return this.#filling ?? (this.#readable ? this.#readAhead(most) : this.#fail());
  }

  clearFlags(): void {
    this.eof = false;
    this.error = false;
  }

  unget(character: number): number {
    if (character === EOF || !this.#readable) return EOF;
    this.ahead.pushBack(character);
    this.eof = false;
    return character & 0xff;
  }

  /** Returns the buffer to which to append text. `finishWrite` must follow before anything else is done. */
  startWrite(): ByteBuffer {
    if (this.#writable) this.#unread();
    return this.#writer.start();
  }

  /** Returns false if the text is known to be lost. */
  finishWrite(): Awaitable<boolean> {
    const written = this.#writer.finish();
    return written instanceof Promise
      ? written.then((done) => done || this.#fail())
      : written || this.#fail();
  }

  /** Returns whether it worked. */
  seek(offset: number, whence: Whence): boolean {
    if (this.#seekBacking(whence === "current" ? offset - this.ahead.length : offset, whence) < 0)
      return false;
    this.ahead.discard();
    this.#readBytes = SHORTEST_READ_BYTES;
    this.eof = false;
    return true;
  }

  tell(): number {
    return Math.max(this.#seekBacking(0, "current") - this.ahead.length, -1);
  }

  /** Brings the backing up to date with the program, as `fflush` does. Returns false if text has been lost. */
  flush(): boolean {
    this.#unread();
    return this.#writer.flush();
  }

  /** Returns whether it worked, and no text has been lost. */
  close(): boolean {
    const flushed = this.#writer.flush();
    try {
      this.#backing.close?.();
      return flushed;
    } catch {
      return false;
    }
  }

  #fail(): false {
    this.error = true;
    return false;
  }

  /** Moves the backing back to where the program is. */
  #unread(): void {
    if (this.ahead.length > 0 && this.#seekBacking(-this.ahead.length, "current") >= 0) this.ahead.discard();
  }

  #seekBacking(offset: number, whence: Whence): number {
    this.#writeBehind.flush(this.#backing.identity);
    try {
      return this.#backing.seek?.(offset, whence) ?? -1;
    } catch {
      return -1;
    }
  }

  #readAhead(most: number): Awaitable<boolean> {
    this.#writeBehind.flush(this.#backing.identity);
    const whole = spareChunk ?? new Uint8Array(LONGEST_READ_BYTES);
    const chunk = whole.subarray(0, Math.min(this.#readBytes, most));
    spareChunk = undefined;
    const keep = (count: number) => {
      this.ahead.append(chunk.subarray(0, count));
      this.#readBytes = 2 * chunk.length;
      spareChunk = whole;
      if (count === 0) this.eof = true;
      return count > 0;
    };
    try {
      const count = this.#backing.read(chunk);
      if (typeof count === "number") return keep(count);
      this.#filling = count
        .then(keep)
        .catch(() => this.#fail())
        .finally(() => {
          this.#filling = undefined;
        });
      return this.#filling;
    } catch {
      return this.#fail();
    }
  }
}
