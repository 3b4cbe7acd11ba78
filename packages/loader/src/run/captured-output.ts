/** Keeps the output that the caller sent nowhere, and hands it over with a result or an error. */

import type { Sink } from "@gpu/rpc/libc";
import type { Outcome } from "../outcome.ts";

export interface RunResult extends Outcome {
  /** Empty if the stream was sent elsewhere. */
  readonly stdout: Buffer;
  readonly stderr: Buffer;
}

const NOTHING = Buffer.alloc(0);

export class CapturedOutput {
  readonly #chunks = { stdout: [] as Buffer[], stderr: [] as Buffer[] };

  sink(name: "stdout" | "stderr"): Sink {
    return { write: (bytes) => void this.#chunks[name].push(Buffer.from(bytes)) };
  }

  /** Hands over what has been captured since the last time. */
  addTo(outcome: Outcome): RunResult {
    const stdout = this.#take("stdout");
    const stderr = this.#take("stderr");
    const { kind, status, message, findings } = outcome;
    // A spread would show beside the cost of an empty kernel.
    return message === undefined && !findings
      ? { kind, status, stdout, stderr }
      : { ...outcome, stdout, stderr };
  }

  /**
   * Hands it over on an error, which may be a handler's own and has to stay the same object. One that has a `stdout`
   * of its own, as those of `child_process` do, keeps that. Returns the error.
   */
  attachTo(error: unknown): unknown {
    if (typeof error !== "object" || error === null) return error;
    for (const name of ["stdout", "stderr"] as const) {
      if (Object.getOwnPropertyDescriptor(error, name)?.enumerable) continue;
      Reflect.defineProperty(error, name, { value: this.#take(name), configurable: true, writable: true });
    }
    return error;
  }

  #take(name: "stdout" | "stderr"): Buffer {
    const chunks = this.#chunks[name];
    return chunks.length === 0 ? NOTHING : Buffer.concat(chunks.splice(0));
  }
}

export function withNoOutput(outcome: Outcome): RunResult {
  return { ...outcome, stdout: NOTHING, stderr: NOTHING };
}
