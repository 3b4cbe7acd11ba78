import type { Heap as MachineHeap } from "@gpu/emulator";
import { addressAt, type Heap, type Region } from "../../device/device.ts";

export class EmulatorHeap implements Heap {
  readonly #heap: MachineHeap;

  constructor(heap: MachineHeap) {
    this.#heap = heap;
  }

  allocate(size: number, alignment: number): bigint {
    return this.#heap.allocate(size || 1, alignment) ?? 0n;
  }

  free(address: bigint): boolean {
    return this.#heap.free(address);
  }

  sizeOf(address: bigint): number | undefined {
    return this.#heap.sizeOf(address);
  }

  *blocks(): Iterable<Region> {
    for (const { address, size } of this.#heap.blocks()) yield { address: addressAt(address), size };
  }

  [Symbol.dispose](): void {
    this.#heap[Symbol.dispose]();
  }
}
