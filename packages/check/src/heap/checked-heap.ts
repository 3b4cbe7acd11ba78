/** Stands between a program's `malloc` and the heap that serves it, to see each block and who asked for it. */

import type { Inspector } from "@gpu/emulator";
import { badFree } from "../bounds/findings.ts";
import type { Reporter } from "../collector.ts";
import { type Actor, actorOf, type HeapBlocks } from "./blocks.ts";

/** What a heap must do. It hands out the machine's own blocks, as one from `Machine.createHeap` does. */
export interface HeapSource {
  /** Returns 0 or nothing when memory has run out. */
  allocate(size: number, alignment: number): bigint | undefined;
  /** Returns false if `address` is not the start of a live block. */
  free(address: bigint): boolean;
}

/** The heap for a server of the program's host calls. */
export interface CheckedHeap {
  /** Whether the checker has replaced the image's `malloc`, so that each block of the program's is one of the heap's. */
  readonly replacesMalloc: boolean;
  /** Names who makes the next request: `lane` of the wave that is held after its store to `mailbox`. */
  setCaller(mailbox: bigint, lane: number): void;
  /** Returns 0 when memory has run out. */
  allocate(size: number, alignment: number): bigint;
  /** The size of the live block that starts at an address. */
  sizeOf(address: bigint): number | undefined;
  /** A bad `free` becomes a finding, and the program goes on. So this always returns true. */
  free(address: bigint): boolean;
}

export class ProgramHeap implements CheckedHeap {
  replacesMalloc = false;
  caller: Actor | undefined;
  readonly #source: HeapSource;
  readonly #inspector: Inspector;
  readonly #blocks: HeapBlocks;
  readonly #report: Reporter;

  constructor(source: HeapSource, inspector: Inspector, blocks: HeapBlocks, report: Reporter) {
    this.#source = source;
    this.#inspector = inspector;
    this.#blocks = blocks;
    this.#report = report;
  }

  setCaller(mailbox: bigint, lane: number): void {
    const wave = this.#inspector.callerAt(Number(mailbox));
    this.caller = wave && actorOf(wave, lane);
  }

  allocate(size: number, alignment: number): bigint {
    const address = this.#source.allocate(size, alignment) ?? 0n;
    if (address !== 0n) this.#blocks.add(Number(address), size, this.caller);
    return address;
  }

  free(address: bigint): boolean {
    const { caller } = this;
    const block = this.#blocks.at(Number(address));
    if (block && !block.isFreed) this.#blocks.remove(block.address, caller);
    if (!this.#source.free(address))
      this.#report(`free ${block?.isFreed} ${caller?.trace.id}`, () => badFree(address, caller, block));
    return true;
  }

  sizeOf(address: bigint): number | undefined {
    const block = this.#blocks.at(Number(address));
    return block?.isFreed ? undefined : block?.size;
  }
}
