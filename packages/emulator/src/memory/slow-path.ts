/** The accesses that translated code cannot make by itself: to the embedder's memory, to mailboxes, odd ones and bad ones. */

import type { Wave } from "../execute/wave.ts";
import { Aperture, DWORD_RANGE, Field, rowBytes, rowOffset } from "../layout.ts";
import type { Violation as RefusedAccess } from "../watch.ts";
import { BufferDescriptor } from "./buffer.ts";
import type { ForeignAccess } from "./foreign.ts";
import type { Mapping, Memory } from "./memory.ts";
import { isNowhere } from "./nowhere.ts";
import { Action, type Request, unpackRequest } from "./request.ts";

export const Violation = { unmapped: 1, readOnly: 2, misaligned: 3, stack: 4, lds: 5, fetch: 6 } as const;
export type Violation = (typeof Violation)[keyof typeof Violation];

/** Unwinds translated code. The details are in the wave. */
export class BadAccess extends Error {}

/** Unwinds translated code once a store to a mailbox is complete. There is only one, since errors are slow to make. */
export const MAILBOX_WRITTEN = new Error("a wave wrote to a mailbox");

/** Carries out the wave's `Field.request`. */
export class SlowAccess {
  readonly #memory: Memory;
  readonly #wave: Wave;
  readonly #request: Request;
  readonly #lane: number;
  readonly #transfer: number;
  #hasWrittenMailbox = false;

  constructor(memory: Memory, wave: Wave) {
    this.#memory = memory;
    this.#wave = wave;
    this.#request = unpackRequest(wave.get(Field.request));
    this.#lane = wave.get(Field.lane) % wave.size;
    this.#transfer = wave.address + Field.transfer;
  }

  run(): void {
    const { space, bytes } = this.#request;
    const low = this.#wave.get(Field.address);
    const high = this.#wave.get(Field.address + 4);
    if (space === "buffer" || space === "scalarBuffer") this.#buffer(low, high);
    else if (space === "scratch" || (space === "flat" && high === Aperture.scratch)) this.#scratch(low);
    else if (space === "lds" || (space === "flat" && high === Aperture.lds)) this.#lds(low);
    else this.#global(high * DWORD_RANGE + low, 0, bytes);
    if (this.#hasWrittenMailbox && this.#isLastLane()) throw MAILBOX_WRITTEN;
  }

  /** After `run` has failed, this describes the access, if its address was at fault and not in a stack. */
  violation(): RefusedAccess | undefined {
    const { action, bytes } = this.#request;
    const violation = this.#wave.get(Field.violation);
    if (violation === Violation.stack || violation === Violation.misaligned) return undefined;
    return {
      lane: this.#lane,
      space: violation === Violation.lds ? "lds" : "global",
      action: action === Action.load ? "load" : action === Action.store ? "store" : "atomic",
      address: this.#wave.getWide(Field.address),
      bytes,
      isReadOnly: violation === Violation.readOnly,
    };
  }

  /** Gives a load zeros. An exchange finds the value that it expected, and so is not tried again. */
  skip(): void {
    const { action, bytes } = this.#request;
    if (action === Action.load) this.#memory.bytes.fill(0, this.#transfer, this.#transfer + bytes);
  }

  #isLastLane(): boolean {
    const wave = this.#wave;
    const high = wave.size === 64 ? wave.get(Field.exec + 4) : 0;
    return this.#lane === (high ? 63 - Math.clz32(high) : 31 - Math.clz32(wave.get(Field.exec)));
  }

  #fail(violation: Violation, address?: number): never {
    if (address !== undefined) this.#wave.setWide(Field.address, address);
    this.#wave.set(Field.violation, violation);
    throw new BadAccess();
  }

  /** Translated code makes every good access to LDS itself. */
  #lds(offset: number): void {
    if (isNowhere(offset) && this.#request.action !== Action.compareExchange) {
      this.skip();
      return;
    }
    const fits = offset + this.#request.bytes <= this.#wave.get(Field.ldsSize);
    this.#fail(fits ? Violation.misaligned : Violation.lds, offset);
  }

  #scratch(offset: number): void {
    const wave = this.#wave;
    const { action, bytes } = this.#request;
    if (offset + bytes > wave.get(Field.scratchSize)) this.#fail(Violation.stack, offset);
    const start = wave.getWide(Field.scratchAddress) + 4 * this.#lane;
    const isFast = wave.get(Field.fastScratchSize) > 0;
    const move = (direction: Action, transferOffset: number) => {
      for (let done = 0, piece = 0; done < bytes; done += piece) {
        const at = offset + done;
        piece = Math.min(bytes - done, 4 - (at % 4));
        const address = start + (at >>> 2) * rowBytes(wave.size) + (at % 4);
        const mapping = isFast ? this.#memory.fast : this.#check(address, piece);
        this.#move(direction, mapping, address, transferOffset + done, piece);
      }
    };
    if (action !== Action.compareExchange) {
      move(action, 0);
      return;
    }
    // No other lane can see this memory, so the exchange need not be atomic.
    const { bytes: fast } = this.#memory;
    const expected = fast.slice(this.#transfer, this.#transfer + bytes);
    move(Action.load, 0);
    if (expected.every((byte, at) => byte === fast[this.#transfer + at])) move(Action.store, 8);
  }

  /** What is out of range reads as zero, and is not written. */
  #buffer(offset: number, scalarOffset: number): void {
    const wave = this.#wave;
    const { action, space, bytes, descriptor, index } = this.#request;
    const buffer = new BufferDescriptor(wave, descriptor);
    if (buffer.isStack && space === "buffer") {
      this.#scratch(buffer.stackOffset(offset, scalarOffset));
      return;
    }
    const lane = this.#lane;
    const record = index === undefined ? undefined : wave.get(rowOffset(index, wave.size) + 4 * lane);
    const access = { lane, record, offset, scalarOffset, bytes };
    const pieces = buffer.pieces(access, {
      isScalar: space === "scalarBuffer",
      isAtomic: action === Action.compareExchange,
    });
    if (action === Action.load || pieces.length === 0)
      this.#memory.bytes.fill(0, this.#transfer, this.#transfer + bytes);
    for (const { at, address, size } of pieces) this.#global(address, at, size);
  }

  #check(address: number, bytes: number): Mapping {
    // Beyond 2^53 a number is no longer the exact address, so the one in the request is left to be reported.
    const mapping = this.#memory.find(address, bytes);
    if (!mapping) this.#fail(Violation.unmapped, Number.isSafeInteger(address) ? address : undefined);
    const isRead = this.#request.action === Action.load;
    const isWritable = (at: number) => this.#memory.isWritable(mapping, at);
    if (!isRead && !(isWritable(address) && isWritable(address + bytes - 1)))
      this.#fail(Violation.readOnly, address);
    return mapping;
  }

  #global(address: number, transferOffset: number, bytes: number): void {
    const { foreign } = this.#memory;
    if (foreign && this.#memory.isForeign(address)) {
      this.#foreign(foreign, address, this.#transfer + transferOffset, bytes);
      return;
    }
    const mapping = this.#check(address, bytes);
    const { action } = this.#request;
    if (action === Action.compareExchange) this.#compareExchange(mapping, address, bytes);
    else this.#move(action, mapping, address, transferOffset, bytes);
    this.#hasWrittenMailbox ||= action === Action.store && this.#memory.isMailbox(mapping, address);
  }

  #foreign(foreign: ForeignAccess, address: number, at: number, size: number): void {
    const { action } = this.#request;
    const bytes = this.#memory.bytes.subarray(at, at + size);
    const read = () => foreign.read(this.#wave, this.#lane, address, bytes);
    if (action === Action.load) {
      if (!read()) this.#fail(Violation.unmapped, address);
      return;
    }
    const isDone =
      action === Action.store
        ? foreign.memory.write(address, bytes)
        : this.#compareExchangeForeign(foreign, address, size === 4 ? 4 : 8);
    if (!isDone) this.#fail(read() ? Violation.readOnly : Violation.unmapped, address);
  }

  #compareExchangeForeign({ memory }: ForeignAccess, address: number, bytes: 4 | 8): boolean {
    if (address % bytes !== 0) this.#fail(Violation.misaligned, address);
    const { view } = this.#memory.fast;
    const operand = (at: number) => BigInt.asUintN(8 * bytes, view.getBigUint64(this.#transfer + at, true));
    const found = memory.compareExchange(address, bytes, operand(0), operand(8));
    if (found !== undefined) view.setBigUint64(this.#transfer, found, true);
    return found !== undefined;
  }

  /** In the widest pieces that fit, so that another thread sees no aligned value torn. */
  #move(action: Action, mapping: Mapping, address: number, transferOffset: number, bytes: number): void {
    const here = { view: this.#memory.fast.view, at: this.#transfer + transferOffset };
    const there = { view: mapping.view, at: address - mapping.address };
    const [to, from] = action === Action.load ? [here, there] : [there, here];
    let done = 0;
    for (; done + 8 <= bytes; done += 8)
      to.view.setBigUint64(to.at + done, from.view.getBigUint64(from.at + done, true), true);
    for (; done + 4 <= bytes; done += 4)
      to.view.setInt32(to.at + done, from.view.getInt32(from.at + done, true), true);
    for (; done < bytes; done++) to.view.setUint8(to.at + done, from.view.getUint8(from.at + done));
  }

  #compareExchange(mapping: Mapping, address: number, bytes: number): void {
    const { buffer, byteOffset } = mapping.bytes;
    const offset = byteOffset + address - mapping.address;
    if (address % bytes !== 0 || offset % bytes !== 0) this.#fail(Violation.misaligned, address);
    const { view } = this.#memory.fast;
    const at = this.#transfer;
    if (bytes === 4) {
      const cell = new Int32Array(buffer, offset, 1);
      view.setInt32(
        at,
        Atomics.compareExchange(cell, 0, view.getInt32(at, true), view.getInt32(at + 8, true)),
        true,
      );
    } else {
      const cell = new BigInt64Array(buffer, offset, 1);
      const found = Atomics.compareExchange(
        cell,
        0,
        view.getBigInt64(at, true),
        view.getBigInt64(at + 8, true),
      );
      view.setBigInt64(at, found, true);
    }
  }
}
