/** The two ways in which a stream's text reaches its file: at once, or a little later and together with more. */

import { ByteBuffer } from "../byte-buffer.ts";
import type { Awaitable } from "../exchange.ts";
import { Pool } from "../pool.ts";
import type { LostWrite, OpenFile, Sink } from "./host.ts";
import { FLUSH_AFTER_MS, PIECE_BYTES } from "./output.ts";

export interface Writer {
  /** The buffer to which to append text. `finish` must follow before anything else is done. */
  start(): ByteBuffer;
  /** Returns false if the text is known to be lost. */
  finish(): Awaitable<boolean>;
  /** Writes what is held back. Returns false if any text has been lost after `finish` returned true for it. */
  flush(): boolean;
}

/** Answers a call once its text is written. Pipes and devices need that, since a write to them can wait. */
export class DirectWriter implements Writer {
  readonly #sink: Sink | undefined;
  readonly #writeBehind: WriteBehind;
  #buffer: ByteBuffer | undefined;
  /** Writes that must wait take turns, or their texts would cut into each other. */
  #last: Promise<boolean> | undefined;

  /** With no sink, every write fails. */
  constructor(sink: Sink | undefined, writeBehind: WriteBehind) {
    this.#sink = sink;
    this.#writeBehind = writeBehind;
  }

  start(): ByteBuffer {
    this.#buffer ??= this.#writeBehind.buffers.take();
    return this.#buffer;
  }

  finish(): Awaitable<boolean> {
    const buffer = this.start();
    if (buffer.length === 0) return true;
    this.#buffer = undefined;
    const written = this.#last?.then(() => this.#write(buffer)) ?? this.#write(buffer);
    if (!(written instanceof Promise)) return written;
    const last = written.finally(() => {
      if (this.#last === last) this.#last = undefined;
    });
    this.#last = last;
    return last;
  }

  flush(): boolean {
    return true;
  }

  #write(buffer: ByteBuffer): Awaitable<boolean> {
    const settle = (written: boolean) => {
      this.#writeBehind.buffers.give(buffer);
      return written;
    };
    // Whoever reads a pipe may take its text as the sign that a file is ready.
    this.#writeBehind.flush();
    try {
      const writing = this.#sink?.write(buffer.view());
      if (!(writing instanceof Promise)) return settle(this.#sink !== undefined);
      return writing.then(
        () => settle(true),
        () => settle(false),
      );
    } catch {
      return settle(false);
    }
  }
}

/** Answers a call before its text is written, as C's buffers do, so that many calls share a system call. */
export class DeferredWriter implements Writer {
  readonly path: Uint8Array;
  readonly identity: string;
  readonly #file: OpenFile;
  readonly #writeBehind: WriteBehind;
  readonly #onFailure: () => void;
  #buffer: ByteBuffer | undefined;

  constructor(
    file: OpenFile,
    path: Uint8Array,
    identity: string,
    writeBehind: WriteBehind,
    onFailure: () => void,
  ) {
    this.#file = file;
    this.path = path;
    this.identity = identity;
    this.#writeBehind = writeBehind;
    this.#onFailure = onFailure;
  }

  start(): ByteBuffer {
    this.#buffer ??= this.#writeBehind.hold(this);
    return this.#buffer;
  }

  finish(): boolean {
    return this.start().length < PIECE_BYTES || this.writeHeld();
  }

  flush(): boolean {
    this.writeHeld();
    return !this.#writeBehind.acknowledgeLoss(this);
  }

  /** Returns whether it worked. */
  writeHeld(): boolean {
    const buffer = this.#buffer;
    if (!buffer) return true;
    this.#buffer = undefined;
    try {
      void this.#file.write(buffer.view());
      return true;
    } catch (error) {
      this.#writeBehind.recordLoss(this, error);
      this.#onFailure();
      return false;
    } finally {
      this.#writeBehind.release(this, buffer);
    }
  }
}

/** Knows which of a program's files have text held back, and which have lost some without the program being told. */
export class WriteBehind {
  readonly buffers = new Pool(() => new ByteBuffer(0));
  /** By the file's identity. Only one stream holds text for a file, so writes reach it in the order of their calls. */
  readonly #holders = new Map<string, DeferredWriter>();
  readonly #losses = new Map<DeferredWriter, unknown>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** Writes what is held back for one file, or for all if it is not known which file is about to be looked at. */
  flush(identity?: string): void {
    if (this.#holders.size === 0) return;
    if (identity !== undefined) this.#holders.get(identity)?.writeHeld();
    else for (const writer of this.#holders.values()) writer.writeHeld();
  }

  /** Returns the losses that nobody has been told of, and forgets them. */
  takeLosses(): LostWrite[] {
    const losses = [...this.#losses].map(([{ path }, error]) => ({
      path: new TextDecoder().decode(path),
      error,
    }));
    this.#losses.clear();
    return losses;
  }

  close(): void {
    this.flush();
    clearTimeout(this.#timer);
  }

  hold(writer: DeferredWriter): ByteBuffer {
    this.flush(writer.identity);
    this.#holders.set(writer.identity, writer);
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.flush();
    }, FLUSH_AFTER_MS);
    return this.buffers.take();
  }

  release(writer: DeferredWriter, buffer: ByteBuffer): void {
    this.#holders.delete(writer.identity);
    this.buffers.give(buffer);
  }

  recordLoss(writer: DeferredWriter, error: unknown): void {
    if (!this.#losses.has(writer)) this.#losses.set(writer, error);
  }

  /** Returns whether the writer had a loss, which the caller then tells the program of. */
  acknowledgeLoss(writer: DeferredWriter): boolean {
    return this.#losses.delete(writer);
  }
}
