import type { Address, Heap, Region } from "../device/device.ts";
import type { MemoryEvent } from "./memory-map.ts";

type Watcher = (event: MemoryEvent["event"], block: Region) => void;

/** A heap that tells a watcher, once it has one, of each block. */
export class WatchedHeap implements Heap {
  readonly #heap: Heap;
  readonly #onDispose: () => void;
  #watcher: Watcher | undefined;

  constructor(heap: Heap, onDispose: () => void) {
    this.#heap = heap;
    this.#onDispose = onDispose;
  }

  /** Starts with an `alloc` for each block that there is. */
  watch(watcher: Watcher): void {
    this.#watcher = watcher;
    for (const block of [...this.blocks()]) watcher("alloc", block);
  }

  /** Ends with a `free` for each block that is left. */
  unwatch(): void {
    if (this.#watcher) for (const block of [...this.blocks()]) this.#watcher("free", block);
    this.#watcher = undefined;
  }

  allocate(size: number, alignment: number): bigint {
    const address = this.#heap.allocate(size, alignment);
    if (this.#watcher && address !== 0n) this.#announce("alloc", address);
    return address;
  }

  free(address: bigint): boolean {
    if (this.#watcher) this.#announce("free", address);
    return this.#heap.free(address);
  }

  sizeOf(address: bigint): number | undefined {
    return this.#heap.sizeOf(address);
  }

  blocks(): Iterable<Region> {
    return this.#heap.blocks();
  }

  [Symbol.dispose](): void {
    this.unwatch();
    this.#onDispose();
    this.#heap[Symbol.dispose]();
  }

  #announce(event: MemoryEvent["event"], address: bigint): void {
    const size = this.#heap.sizeOf(address);
    if (size !== undefined) this.#watcher?.(event, { address: address as Address, size });
  }
}
