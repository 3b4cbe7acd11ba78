import * as hsa from "../../generated/constants.ts";
import { hex } from "../memory/blocks.ts";
import type { SharedMemory } from "../memory/shared-memory.ts";
import type { Signals } from "./signals.ts";

/** A packet that cannot be run, which stops its queue. */
export class BadPacket extends Error {
  /** The queue's callback is given this. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Reads a packet's field that holds a signal, or 0. */
export function signalIn(shared: SharedMemory, signals: Signals, field: number): number {
  const signal = shared.u64(field);
  if (signal === 0 || signals.isUsable(signal)) return signal;
  throw new BadPacket(
    hsa.HSA_STATUS_ERROR_INVALID_SIGNAL,
    `a packet names the signal ${hex(signal)}, which is none`,
  );
}
