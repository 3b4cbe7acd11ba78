import type { AddressSpace } from "@gpu/emulator";
import { addressAt, type Heap, type Region } from "../../device/device.ts";

/** Each block is an allocation of its own, so that the emulator can tell an overrun or a use after free. */
export class EmulatorHeap implements Heap {
  readonly #space: AddressSpace;
  readonly #limit: number;
  readonly #sizes = new Map<bigint, number>();
  #used = 0;

  constructor(space: AddressSpace, limit = Number.POSITIVE_INFINITY) {
    this.#space = space;
    this.#limit = limit;
  }

  allocate(size: number, alignment: number): bigint {
    const requested = size || 1;
    const address =
      this.#used + requested > this.#limit ? undefined : this.#space.allocate(requested, alignment);
    if (address === undefined) return 0n;
    this.#sizes.set(address, requested);
    this.#used += requested;
    return address;
  }

  free(address: bigint): boolean {
    const size = this.#sizes.get(address);
    if (size === undefined) return false;
    this.#sizes.delete(address);
    this.#used -= size;
    return this.#space.free(address);
  }

  sizeOf(address: bigint): number | undefined {
    return this.#sizes.get(address);
  }

  *blocks(): Iterable<Region> {
    for (const [address, size] of this.#sizes) yield { address: addressAt(address), size };
  }

  [Symbol.dispose](): void {
    for (const address of this.#sizes.keys()) this.free(address);
  }
}
