/** Memory that the embedder reaches on a kernel's behalf, such as another process's. */

import type { Wave } from "../execute/wave.ts";
import { Field } from "../layout.ts";

/** It is offered every access to an address that the machine has nothing at. An access that it refuses faults. */
export interface ForeignMemory {
  /**
   * Fills `into`, or returns false. `isLaterLane` says that the last read was for an earlier lane of the same
   * instruction, so that whatever was fetched along with that is still good.
   */
  read(address: number, into: Uint8Array, isLaterLane: boolean): boolean;
  /** Stores the bytes. It returns false if they cannot all be reached. */
  /** Stores `bytes`, or returns false. */
  write(address: number, bytes: Uint8Array): boolean;
  /** Atomically replaces the aligned unsigned value, if it is `expected`. Returns what was there, unless it refuses. */
  compareExchange(address: number, bytes: 4 | 8, expected: bigint, desired: bigint): bigint | undefined;
}

/** How each of a machine's threads gets its {@link ForeignMemory}. */
export interface ForeignMemorySource {
  /** The calling thread's. */
  readonly memory: ForeignMemory;
  /** The path of a module whose export `openForeignMemory` makes one for a worker, when it is given `data`. */
  readonly module: string;
  /** Each worker gets a structured clone of this. */
  readonly data: unknown;
}

/** One thread's use of a {@link ForeignMemory}. It notices which reads belong to one instruction. */
export class ForeignAccess {
  readonly memory: ForeignMemory;
  #last = { wave: 0, site: 0, exec: 0n, lane: 0 };

  constructor(memory: ForeignMemory) {
    this.memory = memory;
  }

  read(wave: Wave, lane: number, address: number, into: Uint8Array): boolean {
    const last = this.#last;
    const now = { wave: wave.address, site: wave.get(Field.site), exec: wave.getExact(Field.exec), lane };
    this.#last = now;
    const isSameInstruction = now.wave === last.wave && now.site === last.site && now.exec === last.exec;
    return this.memory.read(address, into, isSameInstruction && lane > last.lane);
  }
}
