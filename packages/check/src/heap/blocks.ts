/** The blocks that a program's `malloc` has made, with where each was allocated and freed. */

import type { Dim3, DispatchState, Trace, WaveView } from "@gpu/emulator";
import type { Budget } from "../budget.ts";
import type { MemoryObject, Site } from "../report/finding.ts";

/** A thread at one instruction. Unlike a location, it is cheap to make. */
export interface Actor {
  readonly dispatch: DispatchState;
  readonly block: Dim3;
  readonly thread: number;
  readonly trace: Trace;
}

export function actorOf(wave: WaveView, lane: number): Actor {
  const { dispatch, position } = wave.block;
  return { dispatch, block: position, thread: wave.index * wave.size + lane, trace: wave.trace() };
}

/** Gives no site for an actor that is unknown. */
export function sitesOf(action: string, actor: Actor | undefined): Site[] {
  return actor ? [{ action, location: actor.dispatch.locate(actor.block, actor.thread, actor.trace) }] : [];
}

/** A block from `malloc`, or one that the host allocated. */
export interface Block {
  readonly kind: "heap" | "buffer";
  readonly address: number;
  readonly size: number;
  readonly isFreed: boolean;
  readonly allocatedBy?: Actor | undefined;
  readonly freedBy?: Actor | undefined;
}

export function historyOf({ allocatedBy, freedBy }: Block): Site[] {
  return [...sitesOf("freed", freedBy), ...sitesOf("allocated", allocatedBy)];
}

export function objectOf({ kind, address, size }: Block): MemoryObject {
  return { kind, address: BigInt(address), size };
}

/** Hears of each block, before anything is written to it. */
export interface HeapListener {
  heapAllocated?(address: number, size: number): void;
  heapFreed?(address: number, size: number): void;
}

/** At least this many freed blocks are remembered, and at most twice as many. */
const FREED_KEPT = 2 ** 18;

/** About what the record of a live block takes. */
const RECORD_BYTES = 200;

export class HeapBlocks {
  readonly #budget: Budget;
  readonly listeners: HeapListener[] = [];
  readonly #live = new Map<number, Block>();
  #freed = new Map<number, Block>();
  #freedEarlier = new Map<number, Block>();

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  /** The block that starts at an address, or else the last one that did. */
  at(address: number): Block | undefined {
    return this.#live.get(address) ?? this.#freed.get(address) ?? this.#freedEarlier.get(address);
  }

  add(address: number, size: number, allocatedBy: Actor | undefined): void {
    this.#budget.spend(RECORD_BYTES);
    this.#live.set(address, { kind: "heap", address, size, isFreed: false, allocatedBy });
    for (const listener of this.listeners) listener.heapAllocated?.(address, size);
  }

  remove(address: number, freedBy: Actor | undefined): void {
    const block = this.#live.get(address);
    if (!block) return;
    this.#live.delete(address);
    this.#budget.refund(RECORD_BYTES);
    if (this.#freed.size === FREED_KEPT) [this.#freedEarlier, this.#freed] = [this.#freed, new Map()];
    this.#freed.set(address, { ...block, isFreed: true, freedBy });
    for (const listener of this.listeners) listener.heapFreed?.(address, block.size);
  }

  /** Something else starts at this address now. */
  forget(address: number): void {
    for (const blocks of [this.#live, this.#freed, this.#freedEarlier]) blocks.delete(address);
  }
}
