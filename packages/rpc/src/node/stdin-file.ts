import { readFileSync, readSync } from "node:fs";
import type { Source, Whence } from "../libc/host.ts";
import { RegularFile } from "./files.ts";

const SKIP_BYTES = 1024 * 1024;
/** The descriptor is moved on by reading, so it follows a seek forward only this far past all that has been read. */
const LONGEST_SKIP_BYTES = 256 * 1024 * 1024;

/** This process's stdin, where that is a regular file. */
export function stdinFile(): Source & Disposable {
  const offset = offsetOfStdin();
  // Without /proc the offset cannot be known, so reads simply go on from it.
  const source = offset === undefined ? new RegularFile(0) : new SharedStdin(offset);
  return Object.assign(source, { [Symbol.dispose]() {} });
}

/**
 * Other processes share the descriptor's offset, and should go on from where the program stopped. Node cannot move an
 * offset back, so this reads ahead without moving it, and moves it forward only once the program's position is known.
 */
class SharedStdin implements Source {
  readonly #file = new RegularFile(0, { positional: true });
  /** Where the descriptor was when we last looked. */
  #offset: number;
  #bytesRead = 0;
  /** Whether another process may have moved the descriptor since. */
  #lent = false;

  constructor(offset: number) {
    this.#offset = offset;
    this.#file.seek(offset, "start");
  }

  read(into: Uint8Array): number {
    this.#followOthers();
    const count = this.#file.read(into);
    this.#bytesRead += count;
    return count;
  }

  seek(offset: number, whence: Whence): number {
    this.#followOthers();
    return this.#file.seek(offset, whence);
  }

  share(): void {
    const distance = this.seek(0, "current") - this.#offset;
    this.#lent = true;
    if (distance <= 0 || distance > this.#bytesRead + LONGEST_SKIP_BYTES) return;
    const skipped = new Uint8Array(Math.min(distance, SKIP_BYTES));
    for (let left = distance, count = 1; left > 0 && count > 0; left -= count) {
      count = readSync(0, skipped, 0, Math.min(left, skipped.length), null);
      this.#offset += count;
    }
  }

  #followOthers(): void {
    if (!this.#lent) return;
    this.#lent = false;
    const offset = offsetOfStdin() ?? this.#offset;
    if (offset !== this.#offset) this.#file.seek(offset, "start");
    this.#offset = offset;
  }
}

function offsetOfStdin(): number | undefined {
  try {
    return Number(/^pos:\s*(\d+)/.exec(readFileSync("/proc/self/fdinfo/0", "latin1"))?.[1] ?? 0);
  } catch {
    return undefined;
  }
}
