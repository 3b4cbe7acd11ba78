import { closeSync, fstatSync, readSync, writeSync } from "node:fs";
import type { Awaitable } from "../exchange.ts";
import type { OpenFile, Whence } from "../libc/host.ts";

const RETRY_MS = 2;

function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/**
 * Runs a non-blocking system call until it stops failing with `busyCode`. A blocking call on the thread pool would
 * be simpler, but nothing can cancel one, and Node cannot exit while it waits.
 */
export function whenReady<T>(call: () => T, busyCode = "EAGAIN"): Awaitable<T> {
  try {
    return call();
  } catch (error) {
    if (errorCode(error) !== busyCode) throw error;
  }
  return new Promise((resolve, reject) => {
    const timer = setInterval(() => {
      try {
        resolve(call());
      } catch (error) {
        if (errorCode(error) === busyCode) return;
        reject(error);
      }
      clearInterval(timer);
    }, RETRY_MS).unref();
  });
}

interface RegularFileOptions {
  readonly position?: number;
  readonly append?: boolean;
  /** Never use or move the descriptor's own offset. */
  readonly positional?: boolean;
  readonly identity?: string;
}

/** A regular file. Node has no `lseek`, so the descriptor's own offset serves only until the first seek. */
export class RegularFile implements OpenFile {
  readonly identity: string | undefined;
  readonly #fd: number;
  readonly #append: boolean;
  #position: number;
  #positional: boolean;

  constructor(
    fd: number,
    { position = 0, append = false, positional = false, identity }: RegularFileOptions = {},
  ) {
    this.identity = identity;
    this.#fd = fd;
    this.#append = append;
    this.#positional = positional;
    this.#position = position;
  }

  read(into: Uint8Array): number {
    const count = readSync(this.#fd, into, 0, into.length, this.#positional ? this.#position : null);
    this.#position += count;
    return count;
  }

  write(bytes: Uint8Array): void {
    for (let done = 0; done < bytes.length; ) {
      const at = this.#positional && !this.#append ? this.#position : null;
      const count = writeSync(this.#fd, bytes, done, bytes.length - done, at);
      done += count;
      this.#position += count;
    }
    if (this.#append) this.seek(0, "end");
  }

  seek(offset: number, whence: Whence): number {
    const origin = whence === "end" ? fstatSync(this.#fd).size : whence === "current" ? this.#position : 0;
    if (origin + offset < 0) throw new RangeError("cannot seek before the start");
    this.#positional ||= origin + offset !== this.#position;
    this.#position = origin + offset;
    return this.#position;
  }

  close(): void {
    closeSync(this.#fd);
  }
}

/** A device or a pipe, opened not to block. */
export class SpecialFile implements OpenFile {
  #fd: number | undefined;

  constructor(fd: number) {
    this.#fd = fd;
  }

  read(into: Uint8Array): Awaitable<number> {
    return whenReady(() => readSync(this.#open(), into));
  }

  write(bytes: Uint8Array): Awaitable<void> {
    let done = 0;
    return whenReady(() => {
      while (done < bytes.length) done += writeSync(this.#open(), bytes, done);
    });
  }

  close(): void {
    closeSync(this.#open());
    this.#fd = undefined;
  }

  /** A retry must never reach a descriptor whose number has been reused. */
  #open(): number {
    if (this.#fd === undefined) throw new Error("the file is closed");
    return this.#fd;
  }
}
