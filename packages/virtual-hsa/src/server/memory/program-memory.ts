/** How kernels reach the program's own memory: by system calls, so slowly, but from any thread. */

import { readSync, writeSync } from "node:fs";
import type { ForeignMemory } from "@gpu/emulator";
import { Orders } from "../link/orders.ts";
import { Descriptor, LOCKED_OFFSET } from "../link/protocol.ts";
import { LockTable } from "./lock-table.ts";

/** What a thread needs to make a {@link ProgramMemory}. */
export interface ProgramMemoryData {
  readonly locks: SharedArrayBuffer;
  readonly ordersLock: Int32Array;
  /** Whether kernels may touch memory that has not been locked. */
  readonly isUnified: boolean;
}

/** A read fetches the aligned window around it, which holds the other lanes' data too. It never crosses a page. */
const WINDOW = 512;

/** Linux answers an access to memory that is not mapped with an error. */
function transfers(size: number, systemCall: () => number): boolean {
  try {
    return systemCall() === size;
  } catch {
    return false;
  }
}

function readProgram(address: number, into: Uint8Array): boolean {
  return transfers(into.length, () => readSync(Descriptor.programMemory, into, 0, into.length, address));
}

/** Whether the program has memory at an address, whether or not kernels may touch it. */
export const isProgramMemory = (address: number) =>
  address < LOCKED_OFFSET && readProgram(address, new Uint8Array(1));

export class ProgramMemory implements ForeignMemory {
  readonly #locks: LockTable;
  readonly #orders: Orders;
  readonly #isUnified: boolean;
  readonly #window = new Uint8Array(WINDOW);
  #windowStart: number | undefined;
  readonly #cell = new BigUint64Array(1);

  constructor({ locks, ordersLock, isUnified }: ProgramMemoryData) {
    this.#locks = new LockTable(locks);
    this.#orders = new Orders(ordersLock);
    this.#isUnified = isUnified;
  }

  read(deviceAddress: number, into: Uint8Array, isLaterLane: boolean): boolean {
    if (!isLaterLane) this.#windowStart = undefined;
    const address = this.#resolve(deviceAddress, into.length, false);
    if (address === undefined) return false;
    const offset = address % WINDOW;
    if (offset + into.length > WINDOW) return readProgram(address, into);
    if (this.#windowStart !== address - offset) {
      if (!readProgram(address - offset, this.#window)) return false;
      this.#windowStart = address - offset;
    }
    for (let at = 0; at < into.length; at++) into[at] = this.#window[offset + at] as number;
    return true;
  }

  write(deviceAddress: number, bytes: Uint8Array): boolean {
    const address = this.#resolve(deviceAddress, bytes.length, true);
    if (address === undefined) return false;
    return transfers(bytes.length, () =>
      writeSync(Descriptor.programMemory, bytes, 0, bytes.length, address),
    );
  }

  compareExchange(
    deviceAddress: number,
    bytes: 4 | 8,
    expected: bigint,
    desired: bigint,
  ): bigint | undefined {
    const address = this.#resolve(deviceAddress, bytes, true);
    this.#cell[0] = 0n;
    if (address === undefined || !readProgram(address, new Uint8Array(this.#cell.buffer, 0, bytes)))
      return undefined;
    // An exchange that fails is only a read, and needs no help from the program.
    return this.#cell[0] === expected
      ? this.#orders.exchange(address, bytes, expected, desired)
      : this.#cell[0];
  }

  /** The program's own address, if a kernel may make the access. */
  #resolve(deviceAddress: number, size: number, isWrite: boolean): number | undefined {
    const isLockedAddress = deviceAddress >= LOCKED_OFFSET;
    const address = isLockedAddress ? deviceAddress - LOCKED_OFFSET : deviceAddress;
    return (this.#isUnified && !isLockedAddress) || this.#locks.permits(address, size, isWrite)
      ? address
      : undefined;
  }
}
