// All that the command itself writes to stdout and stderr. No write blocks the thread, and none fails unseen.
import type { Sink } from "@gpu/rpc/libc";
import { descriptorSink } from "@gpu/rpc/node";
import { waitUnlessStuck } from "../waiting.ts";

const BATCH_CHARACTERS = 2 ** 16;

class StandardStream {
  /** The error of the first write that failed. Nothing is written after it. */
  failure: NodeJS.ErrnoException | undefined;

  readonly #name: "stdout" | "stderr";
  #sink: Sink | undefined;
  #lastWrite: Promise<void> | undefined;
  #progress = 0;

  constructor(name: "stdout" | "stderr") {
    this.#name = name;
  }

  /** Queues `text` and returns at once. The command drains both streams before it ends. */
  write(text: string | Uint8Array): void {
    if (this.failure) return;
    const fail = (error: unknown) => {
      this.failure ??= error as NodeJS.ErrnoException;
    };
    try {
      this.#sink ??= descriptorSink(this.#name);
      const pending = this.#sink.write(Buffer.from(text), () => this.#progress++);
      if (!(pending instanceof Promise)) return;
      const write = pending.catch(fail).then(() => {
        if (this.#lastWrite === write) this.#lastWrite = undefined;
      });
      this.#lastWrite = write;
    } catch (error) {
      fail(error);
    }
  }

  /** Returns whether all that was queued has been written. */
  async drain(): Promise<boolean> {
    const isDone = !this.#lastWrite || (await waitUnlessStuck(this.#lastWrite, () => this.#progress));
    return isDone && !this.failure;
  }
}

export const stdout = new StandardStream("stdout");
export const stderr = new StandardStream("stderr");

/** Ends a command whose output cannot be written. `stdout.failure` has the reason. */
export class StdoutLost extends Error {}

/** Waits for a slow reader, so that a long listing does not pile up in memory. */
export async function print(text: string): Promise<void> {
  stdout.write(text);
  if (!(await stdout.drain())) throw new StdoutLost();
}

export async function printLines(lines: Iterable<string>): Promise<void> {
  let batch = "";
  for (const line of lines) {
    batch += `${line}\n`;
    if (batch.length < BATCH_CHARACTERS) continue;
    await print(batch);
    batch = "";
  }
  await print(batch);
}
