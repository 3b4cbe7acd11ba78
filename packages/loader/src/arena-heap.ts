import type { Address, Allocation, Heap, Region } from "./device.ts";
import { LoaderError } from "./errors.ts";

const GRAIN = 16;
const FIRST_ARENA_BYTES = 16 * 1024 * 1024;
const LARGEST_STEP_BYTES = 1024 * 1024 * 1024;

/** A stretch of an arena. Neighbours are linked so that freeing can merge them. */
interface Block {
  /** Drivers hand out addresses below 2^53, and numbers are much faster than bigints. */
  start: number;
  size: number;
  /** What `malloc` asked for, or 0 while the block is free. */
  requested: number;
  previous: Block | undefined;
  next: Block | undefined;
  /** A free block's place in its bin. */
  position: number;
}

/**
 * Carves blocks from large allocations. Those are freed only with the heap, because a driver's free waits for the
 * running kernel, which is waiting for us. The bookkeeping is on the host, where the program cannot damage it.
 */
export class ArenaHeap implements Heap {
  readonly #allocateArena: (size: number) => Allocation;
  readonly #limit: number;
  readonly #arenas: Allocation[] = [];
  readonly #live = new Map<bigint, Block>();
  /** Bin n has the free blocks of at least 2^n bytes, and under twice that. */
  readonly #bins: Block[][] = Array.from({ length: 64 }, () => []);
  #reserved = 0;
  #used = 0;

  /** `allocateArena` throws `OUT_OF_MEMORY` when the device is full. */
  constructor(allocateArena: (size: number) => Allocation, limit = Number.POSITIVE_INFINITY) {
    this.#allocateArena = allocateArena;
    this.#limit = limit;
  }

  allocate(size: number, alignment: number): bigint {
    const requested = size || 1;
    if (this.#used + requested > this.#limit) return 0n;
    const rounded = alignUp(requested, GRAIN);
    const found = this.#find(rounded, alignment) ?? this.#grow(rounded + Math.max(alignment - GRAIN, 0));
    if (!found) return 0n;

    this.#unbin(found);
    let block = found;
    const gap = alignUp(found.start, alignment) - found.start;
    if (gap > 0) {
      block = split(found, gap);
      this.#bin(found);
    }
    if (block.size > rounded) this.#bin(split(block, rounded));

    block.requested = requested;
    this.#used += requested;
    const address = BigInt(block.start);
    this.#live.set(address, block);
    return address;
  }

  free(address: bigint): boolean {
    let block = this.#live.get(address);
    if (!block) return false;
    this.#live.delete(address);
    this.#used -= block.requested;
    block.requested = 0;

    const { previous, next } = block;
    if (next?.requested === 0) {
      this.#unbin(next);
      merge(block, next);
    }
    if (previous?.requested === 0) {
      this.#unbin(previous);
      merge(previous, block);
      block = previous;
    }
    this.#bin(block);
    return true;
  }

  sizeOf(address: bigint): number | undefined {
    return this.#live.get(address)?.requested;
  }

  *blocks(): Iterable<Region> {
    for (const [address, block] of this.#live) yield { address: address as Address, size: block.requested };
  }

  [Symbol.dispose](): void {
    this.#live.clear();
    for (const bin of this.#bins) bin.length = 0;
    for (const arena of this.#arenas.splice(0)) arena[Symbol.dispose]();
  }

  /** Tries one block from each bin, and searches them all only if that fails. */
  #find(size: number, alignment: number): Block | undefined {
    const first = binOf(size);
    for (let n = first; n < this.#bins.length; n++) {
      const bin = this.#bins[n] as Block[];
      const block = bin.length > 0 ? bin[bin.length - 1] : undefined;
      if (block && fits(block, size, alignment)) return block;
    }
    for (const bin of this.#bins.slice(first)) {
      const block = bin.find((candidate) => fits(candidate, size, alignment));
      if (block) return block;
    }
    return undefined;
  }

  /** Doubles the heap, or adds as much of that as the device has left. */
  #grow(needed: number): Block | undefined {
    const step = Math.min(Math.max(this.#reserved, FIRST_ARENA_BYTES), LARGEST_STEP_BYTES);
    for (let size = Math.max(step, needed); ; size = Math.max(alignUp(size / 2, GRAIN), needed)) {
      try {
        return this.#adopt(this.#allocateArena(size));
      } catch (error) {
        if (!(error instanceof LoaderError && error.code === "OUT_OF_MEMORY")) throw error;
        if (size === needed) return undefined;
      }
    }
  }

  #adopt(arena: Allocation): Block {
    this.#arenas.push(arena);
    this.#reserved += arena.size;
    const block = freeBlock(Number(arena.address), arena.size, undefined, undefined);
    this.#bin(block);
    return block;
  }

  #bin(block: Block): void {
    block.position = (this.#bins[binOf(block.size)] as Block[]).push(block) - 1;
  }

  #unbin(block: Block): void {
    const bin = this.#bins[binOf(block.size)] as Block[];
    const last = bin.pop() as Block;
    if (last === block) return;
    bin[block.position] = last;
    last.position = block.position;
  }
}

function freeBlock(start: number, size: number, previous: Block | undefined, next: Block | undefined): Block {
  return { start, size, requested: 0, previous, next, position: 0 };
}

/** Cuts `block` down to `size`, and returns the rest. */
function split(block: Block, size: number): Block {
  const rest = freeBlock(block.start + size, block.size - size, block, block.next);
  if (block.next) block.next.previous = rest;
  block.next = rest;
  block.size = size;
  return rest;
}

function merge(block: Block, next: Block): void {
  block.size += next.size;
  block.next = next.next;
  if (next.next) next.next.previous = block;
}

function fits(block: Block, size: number, alignment: number): boolean {
  return alignUp(block.start, alignment) + size <= block.start + block.size;
}

function binOf(size: number): number {
  return size < 2 ** 32 ? 31 - Math.clz32(size) : 63 - Math.clz32(size / 2 ** 32);
}

function alignUp(value: number, alignment: number): number {
  return Math.ceil(value / alignment) * alignment;
}
