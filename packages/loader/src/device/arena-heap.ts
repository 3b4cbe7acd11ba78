import { LoaderError } from "../errors.ts";
import type { Address, Allocation, Heap, Region } from "./device.ts";
import { alignUp, FreeSpans, type Span } from "./free-spans.ts";

const GRAIN = 16;
const LARGEST_RECYCLED = 1024;
const FIRST_ARENA_BYTES = 16 * 1024 * 1024;
const LARGEST_STEP_BYTES = 1024 * 1024 * 1024;

interface Block {
  readonly address: Address;
  readonly span: Span;
  /** What `malloc` asked for, or 0 while the block waits to be recycled. */
  requested: number;
}

/**
 * Carves blocks from large allocations. Those are freed only with the heap, because a driver's free waits for the
 * running kernel, which is waiting for us. The bookkeeping is on the host, where the program cannot damage it.
 */
export class ArenaHeap implements Heap {
  readonly #allocateArena: (size: number) => Allocation;
  readonly #limit: number;
  readonly #arenas: Allocation[] = [];
  readonly #blocks = new Map<bigint, Block>();
  /** Small blocks that were freed, by their grains. They are handed out again as they are, until memory runs short. */
  readonly #recycled: Block[][] = Array.from({ length: LARGEST_RECYCLED / GRAIN + 1 }, () => []);
  #free = new FreeSpans();
  #used = 0;

  /** `allocateArena` throws `OUT_OF_MEMORY` when the device is full. */
  constructor(allocateArena: (size: number) => Allocation, limit = Number.POSITIVE_INFINITY) {
    this.#allocateArena = allocateArena;
    this.#limit = limit;
  }

  allocate(size: number, alignment: number): bigint {
    const requested = size || 1;
    if (this.#used + requested > this.#limit) return 0n;
    const recyclable = requested <= LARGEST_RECYCLED && alignment <= GRAIN;
    const recycled = recyclable ? this.#recycled[grainsOf(requested)]?.pop() : undefined;
    const block = recycled ?? this.#carve(alignUp(requested, GRAIN), Math.max(alignment, GRAIN));
    if (!block) return 0n;
    block.requested = requested;
    this.#used += requested;
    return block.address;
  }

  free(address: bigint): boolean {
    const block = this.#blocks.get(address);
    if (!block || block.requested === 0) return false;
    this.#used -= block.requested;
    if (block.requested <= LARGEST_RECYCLED) this.#recycled[grainsOf(block.requested)]?.push(block);
    else this.#dissolve(block);
    block.requested = 0;
    return true;
  }

  sizeOf(address: bigint): number | undefined {
    return this.#blocks.get(address)?.requested || undefined;
  }

  *blocks(): Iterable<Region> {
    for (const { address, requested } of this.#blocks.values())
      if (requested > 0) yield { address, size: requested };
  }

  /** Frees every block. */
  [Symbol.dispose](): void {
    this.#blocks.clear();
    this.#free = new FreeSpans();
    for (const blocks of this.#recycled) blocks.length = 0;
    for (const arena of this.#arenas.splice(0)) arena[Symbol.dispose]();
  }

  #carve(size: number, alignment: number): Block | undefined {
    const span = this.#free.take(size, alignment) ?? this.#makeRoom(size, alignment);
    if (!span) return undefined;
    const block = { address: BigInt(span.start) as Address, span, requested: 0 };
    this.#blocks.set(block.address, block);
    return block;
  }

  #dissolve({ address, span }: Block): void {
    this.#blocks.delete(address);
    this.#free.give(span);
  }

  #makeRoom(size: number, alignment: number): Span | undefined {
    for (const block of this.#recycled.flatMap((blocks) => blocks.splice(0))) this.#dissolve(block);
    const span = this.#free.take(size, alignment);
    if (span) return span;
    this.#grow(size + alignment - GRAIN);
    return this.#free.take(size, alignment);
  }

  /** Doubles the heap, or adds as much of that as the device has left. */
  #grow(needed: number): void {
    const reserved = this.#arenas.reduce((sum, arena) => sum + arena.size, 0);
    const step = Math.min(Math.max(reserved, FIRST_ARENA_BYTES), LARGEST_STEP_BYTES);
    for (let size = Math.max(step, needed); ; size = Math.max(alignUp(size / 2, GRAIN), needed)) {
      try {
        const arena = this.#allocateArena(size);
        this.#arenas.push(arena);
        this.#free.addArena(Number(arena.address), arena.size);
        return;
      } catch (error) {
        if (!(error instanceof LoaderError && error.code === "OUT_OF_MEMORY")) throw error;
        if (size === needed) return;
      }
    }
  }
}

function grainsOf(smallSize: number): number {
  return ((smallSize + GRAIN - 1) / GRAIN) | 0;
}
