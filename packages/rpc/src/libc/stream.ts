import { type Awaitable, type Exchange, wait } from "../exchange.ts";
import { ByteBuffer } from "./byte-buffer.ts";
import type { OpenFile, Source, Whence } from "./host.ts";

export const EOF = -1;
const NEWLINE = 10;
const READ_AHEAD_BYTES = 64 * 1024;

type Backing = Source & Partial<OpenFile>;

/**
 * A `FILE`. Reads are buffered. Writes go straight through, so that an error shows in the call that caused it,
 * and a crash loses nothing.
 */
export class Stream {
  eof = false;
  error = false;

  readonly #backing: Backing;
  readonly #access: { readonly read: boolean; readonly write: boolean };
  /** Read from the backing, or pushed back. The program has had the bytes before `#consumed`. */
  readonly #ahead = new ByteBuffer(0);
  #consumed = 0;
  #chunk: Uint8Array | undefined;
  #filling: Promise<"more" | "end" | "error"> | undefined;

  constructor(backing: Backing, access: { readonly read: boolean; readonly write: boolean }) {
    this.#backing = backing;
    this.#access = access;
  }

  /** Reads `count` bytes, or fewer at the end or on an error. */
  *read(count: number): Exchange<Uint8Array> {
    while (this.#unread < count) if (!(yield* this.#fill())) break;
    return this.#consume(Math.min(count, this.#unread));
  }

  /** Reads through the next newline, `limit` bytes at most. Returns nothing where `fgets` gives null. */
  *readLine(limit: number): Exchange<Uint8Array | undefined> {
    for (;;) {
      const window = this.#ahead.view().subarray(this.#consumed, this.#consumed + limit);
      const newline = window.indexOf(NEWLINE);
      if (newline >= 0) return this.#consume(newline + 1);
      if (window.length === limit) return this.#consume(limit);
      if (!(yield* this.#fill())) return this.#unread > 0 ? this.#consume(this.#unread) : undefined;
    }
  }

  clearFlags(): void {
    this.eof = false;
    this.error = false;
  }

  unget(character: number): number {
    if (character === EOF || !this.#access.read) return EOF;
    if (this.#consumed === 0) this.#ahead.insert(0, character, 1);
    else this.#ahead.bytes[--this.#consumed] = character;
    this.eof = false;
    return character & 0xff;
  }

  /** Returns whether all of `bytes` were written. */
  *write(bytes: Uint8Array): Exchange<boolean> {
    if (bytes.length === 0) return true;
    try {
      if (this.#access.write && this.#backing.write) {
        this.sync();
        yield* wait(this.#backing.write(bytes));
        return true;
      }
    } catch {
      // The protocol carries no errno, so the flag is all that the program can learn.
    }
    this.error = true;
    return false;
  }

  /** Returns whether it worked. */
  seek(offset: number, whence: Whence): boolean {
    if (this.#seekBacking(whence === "current" ? offset - this.#unread : offset, whence) < 0) return false;
    this.#discardAhead();
    this.eof = false;
    return true;
  }

  tell(): number {
    return Math.max(this.#seekBacking(0, "current") - this.#unread, -1);
  }

  /** Moves the backing to where the program is, as `fflush` does for an input. */
  sync(): void {
    if (this.#unread > 0 && this.#seekBacking(-this.#unread, "current") >= 0) this.#discardAhead();
  }

  /** Returns whether it worked. */
  close(): boolean {
    try {
      this.#backing.close?.();
      return true;
    } catch {
      return false;
    }
  }

  get #unread(): number {
    return this.#ahead.length - this.#consumed;
  }

  #consume(count: number): Uint8Array {
    this.#consumed += count;
    return this.#ahead.bytes.slice(this.#consumed - count, this.#consumed);
  }

  #discardAhead(): void {
    this.#ahead.length = 0;
    this.#consumed = 0;
  }

  #seekBacking(offset: number, whence: Whence): number {
    try {
      return this.#backing.seek?.(offset, whence) ?? -1;
    } catch {
      return -1;
    }
  }

  /**
   * Reads ahead once, and returns whether to look again. Calls that wait together share the read, and none
   * consumes anything until it can finish, so each gets bytes that lie together.
   */
  *#fill(): Exchange<boolean> {
    if (this.eof) return false;
    const pending = this.#filling ?? this.#readAhead();
    const result = yield* wait(pending);
    if (result === "end") this.eof = true;
    if (result === "error") this.error = true;
    return result === "more";
  }

  #readAhead(): Awaitable<"more" | "end" | "error"> {
    if (!this.#access.read) return "error";
    this.#chunk ??= new Uint8Array(READ_AHEAD_BYTES);
    const chunk = this.#chunk;
    try {
      const count = this.#backing.read(chunk);
      if (typeof count === "number") return this.#keep(chunk, count);
      this.#filling = count
        .then((settled) => this.#keep(chunk, settled))
        .catch(() => "error" as const)
        .finally(() => {
          this.#filling = undefined;
        });
      return this.#filling;
    } catch {
      return "error";
    }
  }

  #keep(chunk: Uint8Array, count: number): "more" | "end" {
    if (count === 0) return "end";
    if (this.#consumed > 0) this.#ahead.bytes.copyWithin(0, this.#consumed, this.#ahead.length);
    this.#ahead.length = this.#unread;
    this.#consumed = 0;
    this.#ahead.append(chunk, 0, count);
    return "more";
  }
}
