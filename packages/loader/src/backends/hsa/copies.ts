/** Copies that are complete and checked when they return. The host's side is always pinned, never staged. */
import { HsaError, type Place } from "@gpu/hsa-ffi";
import { LoaderError } from "../../errors.ts";
import { type Context, RESPONSE_TIMEOUT_MS } from "./context.ts";
import { attempt, hex } from "./errors.ts";
import type { Memory } from "./memory.ts";

export class Copier {
  readonly #context: Context;
  readonly #memory: Memory;
  readonly #onFallback: (cause: HsaError) => void;

  constructor(context: Context, memory: Memory, onFallback: (cause: HsaError) => void) {
    this.#context = context;
    this.#memory = memory;
    this.#onFallback = onFallback;
  }

  write(destination: bigint, bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    attempt(`copy ${bytes.length} bytes to ${hex(destination)}`, () => {
      const to = this.#memory.locate(destination, bytes.length);
      try {
        this.#upload(to, bytes);
      } catch (error) {
        if (!(error instanceof HsaError)) throw error;
        // The driver pins pages for writing, and so refuses read-only ones.
        this.#onFallback(error);
        this.#upload(to, new Uint8Array(bytes));
      }
    });
  }

  read(source: bigint, size: number): Uint8Array {
    if (size === 0) return new Uint8Array();
    return attempt(`copy ${size} bytes from ${hex(source)}`, () => {
      const from = this.#memory.locate(source, size);
      const bytes = new Uint8Array(size);
      using to = this.#memory.expose(bytes);
      this.#transfer(to, from, size);
      return bytes;
    });
  }

  copy(destination: bigint, source: bigint, size: number): void {
    if (size === 0) return;
    attempt(`copy ${size} bytes from ${hex(source)} to ${hex(destination)}`, () => {
      this.#transfer(this.#memory.locate(destination, size), this.#memory.locate(source, size), size);
    });
  }

  #upload(to: Place, bytes: Uint8Array): void {
    using from = this.#memory.expose(bytes);
    this.#transfer(to, from, bytes.length);
  }

  #transfer(to: Place, from: Place, size: number): void {
    const { runtime, gpu } = this.#context;
    const eventsBefore = this.#context.events.length;
    using done = runtime.createSignal(1);
    // Between two host agents the runtime would copy on the CPU, to which a lock's address means nothing.
    runtime.startCopy(to, to.agent === gpu ? from : { address: from.address, agent: gpu }, size, done);

    for (;;) {
      const faulted = this.#context.events.length > eventsBefore;
      const value = done.waitBelow(1, RESPONSE_TIMEOUT_MS);
      if (value === 0) return;
      if (value < 0) throw new HsaError("HSA_STATUS_ERROR", `the copy ended with the signal at ${value}`);
      if (faulted) throw new LoaderError("DEVICE_LOST", "the GPU faulted during a copy; start a new process");
    }
  }
}
