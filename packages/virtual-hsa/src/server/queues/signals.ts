/** The server's side of signals. The library makes them, and its threads wait for them: see `share/hsa/waiting.c`. */

import * as hsa from "../../generated/constants.ts";
import { amd_signal_t } from "../../generated/layouts.ts";
import { Bucket, Control, type ServerState, SIGNAL_BUCKETS } from "../link/protocol.ts";
import type { SharedMemory } from "../memory/shared-memory.ts";

const { offsets } = amd_signal_t;

export function satisfies(value: bigint, condition: number, operand: bigint): boolean {
  if (condition === hsa.HSA_SIGNAL_CONDITION_EQ) return value === operand;
  if (condition === hsa.HSA_SIGNAL_CONDITION_NE) return value !== operand;
  return condition === hsa.HSA_SIGNAL_CONDITION_LT ? value < operand : value >= operand;
}

export class Signals {
  readonly #shared: SharedMemory;
  /** The address of the library's `struct control`. */
  readonly control: number;

  constructor(shared: SharedMemory, control: number) {
    this.#shared = shared;
    this.control = control;
  }

  /** Whether an address can be used as a signal. One that the program has destroyed early can, as on hardware. */
  isUsable(signal: number): boolean {
    return signal % amd_signal_t.size === 0 && this.#shared.holds(signal, amd_signal_t.size);
  }

  valueOf(signal: number): bigint {
    return this.#shared.i64(signal + offsets.value);
  }

  /** Says that a packet has ended. The times are nanoseconds on the system's clock. */
  complete(signal: number, start: bigint, end: bigint): void {
    this.#shared.setI64(signal + offsets.start_ts, start);
    this.#shared.setI64(signal + offsets.end_ts, end);
    this.#shared.addI64(signal + offsets.value, -1n);
    this.#wakeSleepers((signal / amd_signal_t.size) % SIGNAL_BUCKETS);
  }

  /** Wakes the threads whose signals kernels have changed. That is how HIP hears of a `printf`. */
  deliverInterrupts(): void {
    for (let index = 0; index < SIGNAL_BUCKETS; index++) {
      const mailbox = this.#bucketAt(index) + Bucket.mailbox;
      if (this.#shared.u32(mailbox) === 0) continue;
      this.#shared.setU32(mailbox, 0);
      this.#wakeSleepers(index);
    }
  }

  /** This changes whenever the program changes a signal or rings a doorbell. */
  get changes(): number {
    return this.#shared.u32(this.control + Control.changes);
  }

  /** Tells the library which changes are worth waking the server for. */
  set serverState(state: ServerState) {
    this.#shared.setU32(this.control + Control.serverState, state);
  }

  #bucketAt(index: number): number {
    return this.control + Control.buckets + index * Bucket.bytes;
  }

  #wakeSleepers(index: number): void {
    for (const bucket of [this.#bucketAt(index), this.control + Control.any]) {
      if (this.#shared.u32(bucket + Bucket.sleepers) === 0) continue;
      this.#shared.addU32(bucket + Bucket.epoch, 1);
      this.#shared.wakeFutex(bucket + Bucket.epoch);
    }
  }
}
