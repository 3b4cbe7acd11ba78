/** Keeps the checks' shadow memory within a limit, so that a run ends with an error before the system kills it. */

import { totalmem } from "node:os";
import { CheckError } from "./report/error.ts";

const MEBIBYTE = 2 ** 20;

export function outOfShadowMemory(reason: string): CheckError {
  const remedy = "check a smaller input, or fewer things at once";
  return new CheckError("OUT_OF_MEMORY", `out of shadow memory: ${reason}; ${remedy}`);
}

export function allocateWords(count: number): Int32Array {
  try {
    return new Int32Array(count);
  } catch {
    throw outOfShadowMemory("the system has no more to give");
  }
}

export class Budget {
  readonly limit: number;
  #spent = 0;

  /** The default is half of the memory of the machine, or of the container. */
  constructor(limit = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY) / 2) {
    this.limit = limit;
  }

  /** Call this before allocating. It throws `OUT_OF_MEMORY`. */
  spend(bytes: number): void {
    if (this.#spent + bytes > this.limit)
      throw outOfShadowMemory(`the checks need more than their ${Math.ceil(this.limit / MEBIBYTE)} MiB`);
    this.#spent += bytes;
  }

  refund(bytes: number): void {
    this.#spent -= bytes;
  }
}
