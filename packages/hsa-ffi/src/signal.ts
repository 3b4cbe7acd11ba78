import * as c from "./generated/constants.ts";
import type { Library } from "./library.ts";
import { queryBigInt } from "./native.ts";
import { Owner } from "./owner.ts";

/** A counter that GPUs decrement as they complete work. Disposing destroys it. */
export class Signal extends Owner {
  readonly handle: bigint;
  readonly #library: Library;

  constructor(library: Library, value: number) {
    const handle = queryBigInt((out) => library.checked.hsa_signal_create(value, 0, null, out));
    super(() => library.checked.hsa_signal_destroy(handle));
    this.handle = handle;
    this.#library = library;
  }

  /** Reads its value now. */
  load(): number {
    return Number(this.#library.raw.hsa_signal_load_scacquire(this.handle));
  }

  /** Sets its value, and wakes whatever waits for that. */
  store(value: number): void {
    this.#library.raw.hsa_signal_store_screlease(this.handle, value);
  }

  /** Blocks until the value is below `limit` or the time is up, and returns the value. */
  waitBelow(limit: number, milliseconds: number): number {
    return waitBelow(this.#library, this.handle, limit, milliseconds);
  }
}

/** Waits as `Signal.waitBelow` does, on any signal's handle. */
export function waitBelow(library: Library, signal: bigint, limit: number, milliseconds: number): number {
  const { raw, checked } = library;
  const frequency = queryBigInt((out) =>
    checked.hsa_system_get_info(c.HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY, out),
  );
  const deadline = performance.now() + milliseconds;
  // The runtime may return early, and its timeout is only a hint.
  for (let left = milliseconds; ; left = deadline - performance.now()) {
    const ticks = (frequency * BigInt(Math.ceil(Math.min(Math.max(left, 0), 1000)))) / 1000n;
    const value = Number(
      raw.hsa_signal_wait_scacquire(
        signal,
        c.HSA_SIGNAL_CONDITION_LT,
        limit,
        ticks,
        c.HSA_WAIT_STATE_BLOCKED,
      ),
    );
    if (value < limit || performance.now() >= deadline) return value;
  }
}
