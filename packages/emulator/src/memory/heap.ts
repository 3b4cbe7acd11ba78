import { FAST_MEMORY } from "../layout.ts";
import type { HostAddressSpace } from "./address-space.ts";

/**
 * Serves a program's `malloc`. Each block is an allocation of its own, so that the emulator can tell an overrun or a use
 * after free. Disposing frees every block.
 */
export interface Heap extends Disposable {
  /** Returns nothing if there is no room, or if the heap would pass its limit. */
  allocate(size: number, alignment?: number): bigint | undefined;
  /** Returns false if no live block of this heap starts at `address`. */
  free(address: bigint): boolean;
  /** The size that was asked for, if a live block starts at `address`. */
  sizeOf(address: bigint): number | undefined;
  /** The live blocks, oldest first. A block may be freed once it has been visited. */
  blocks(): Iterable<{ readonly address: bigint; readonly size: number }>;
}

const PRIVATE = { isPrivate: true };

export class OwnedHeap implements Heap {
  readonly #space: HostAddressSpace;
  readonly #owner: number;
  #room: number;

  constructor(space: HostAddressSpace, limit: number) {
    this.#space = space;
    this.#owner = space.allocator.addOwner();
    this.#room = limit;
  }

  allocate(size: number, alignment = 1): bigint | undefined {
    const address =
      size > this.#room ? undefined : this.#space.allocateFor(this.#owner, size, alignment, PRIVATE);
    if (address !== undefined) this.#room -= size;
    return address;
  }

  free(address: bigint): boolean {
    this.#room += this.sizeOf(address) ?? 0;
    return this.#space.freeFor(this.#owner, address);
  }

  sizeOf(address: bigint): number | undefined {
    return this.#space.blockAt(address, this.#owner)?.size;
  }

  *blocks(): ReturnType<Heap["blocks"]> {
    for (const { start, size } of this.#space.allocator.blocksOf(this.#owner))
      yield { address: BigInt(FAST_MEMORY + start), size };
  }

  [Symbol.dispose](): void {
    for (const { address } of this.blocks()) this.free(address);
  }
}
