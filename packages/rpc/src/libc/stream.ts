import type { ByteBuffer } from "../byte-buffer.ts";
import { type Awaitable, type Exchange, wait } from "../exchange.ts";
import type { OpenFile, Source, Whence } from "./host.ts";
import { ReadAhead } from "./read-ahead.ts";
import { DeferredWriter, DirectWriter, type WriteBehind, type Writer } from "./writers.ts";

export const EOF = -1;
/** Reads start small and double, so that thousands of open files take little memory. */
const FIRST_READ_BYTES = 4 * 1024;
const LONGEST_READ_BYTES = 64 * 1024;

type Backing = Source & Partial<OpenFile>;
type Fill = "more" | "end" | "error";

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
  #readBytes = FIRST_READ_BYTES;
  #filling: Promise<Fill> | undefined;

  constructor(backing: Backing, { read, write, deferredAs }: StreamOptions, writeBehind: WriteBehind) {
    const file = write ? (backing as OpenFile) : undefined;
    this.#backing = backing;
    this.#readable = read;
    this.#writable = write;
    this.#writeBehind = writeBehind;
    this.#writer =
      deferredAs && file?.identity !== undefined
        ? new DeferredWriter(file, deferredAs, file.identity, writeBehind, () => this.#noteWrite(false))
        : new DirectWriter(file, writeBehind);
  }

  /** Reads ahead once, and returns whether more came. Calls that wait together share the read. */
  *fill(): Exchange<boolean> {
    if (this.eof) return false;
    const result = yield* wait(this.#filling ?? this.#readAhead());
    if (result === "end") this.eof = true;
    if (result === "error") this.error = true;
    return result === "more";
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
      ? written.then((settled) => this.#noteWrite(settled))
      : this.#noteWrite(written);
  }

  /** Returns whether it worked. */
  seek(offset: number, whence: Whence): boolean {
    if (this.#seekBacking(whence === "current" ? offset - this.ahead.length : offset, whence) < 0)
      return false;
    this.ahead.discard();
    this.#readBytes = FIRST_READ_BYTES;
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

  #noteWrite(written: boolean): boolean {
    if (!written) this.error = true;
    return written;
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

  #readAhead(): Awaitable<Fill> {
    if (!this.#readable) return "error";
    this.#writeBehind.flush(this.#backing.identity);
    const whole = spareChunk ?? new Uint8Array(LONGEST_READ_BYTES);
    const chunk = whole.subarray(0, this.#readBytes);
    spareChunk = undefined;
    const keep = (count: number): Fill => {
      this.ahead.append(chunk.subarray(0, count));
      this.#readBytes = Math.min(2 * this.#readBytes, LONGEST_READ_BYTES);
      spareChunk = whole;
      return count === 0 ? "end" : "more";
    };
    try {
      const count = this.#backing.read(chunk);
      if (typeof count === "number") return keep(count);
      this.#filling = count
        .then(keep)
        .catch(() => "error" as const)
        .finally(() => {
          this.#filling = undefined;
        });
      return this.#filling;
    } catch {
      return "error";
    }
  }
}
