/** The host's part in a program's `malloc`, beyond serving it. */

import { type Host, SLAB_BYTES } from "@gpu/rpc/libc";
import type { CheckedHeap, Heap } from "../device/device.ts";
import type { RunSummary } from "../observe/events.ts";
import type { Connection } from "./connection.ts";
import { SLICE_MS } from "./drive.ts";
import type { Program } from "./program.ts";

const BLOCKS_BETWEEN_CLOCK_READS = 256;

/** Gives a notice when `heapSize` refuses a slab, since even a small `malloc` then fails, far below the limit. */
export function heapForMalloc(
  { heap, libc }: Program,
  {
    heapSize,
    onNotice,
  }: { heapSize?: number | undefined; onNotice?: ((message: string) => void) | undefined },
): Host["heap"] {
  if (heapSize === undefined || libc.malloc !== "slabs" || !onNotice) return heap;
  let hasNotified = false;
  return {
    allocate(size, alignment) {
      const address = heap.allocate(size, alignment);
      if (address === 0n && size === SLAB_BYTES && !hasNotified) {
        hasNotified = true;
        onNotice(
          `malloc returns null: \`heapSize\` ${heapSize} has no room for a new slab. ` +
            "From LLVM 21, malloc takes a slab of 2 MiB for each size of block, however small",
        );
      }
      return address;
    },
    free: (address) => heap.free(address),
  };
}

/** Tells the checks who calls for each block. */
export function heapWithCallers(heap: CheckedHeap, connection: () => Connection | undefined): Host["heap"] {
  const served = {
    allocate: (size: number, alignment: number) => heap.allocate(size, alignment),
    free: (address: bigint) => heap.free(address),
    sizeOf: (address: bigint) => heap.sizeOf(address),
    setCaller: (port: number, lane: number) => heap.setCaller(connection()?.mailboxOf(port) ?? 0n, lane),
  };
  return served;
}

/** Lists the heap's live blocks, where those are the program's own and not the pieces of another allocator. */
export function unfreedBlocks({ heap, libc }: Program): RunSummary["unfreed"] {
  const blocks = [...heap.blocks()];
  // A stripped image of LLVM 20 looks like one of 21, until it asks for a block that is no slab.
  if (libc.malloc === "host" || blocks.some(({ size }) => size % SLAB_BYTES !== 0)) return blocks;
  return {
    hiddenBy:
      libc.malloc === "driver"
        ? "from LLVM 20, malloc on NVIDIA uses CUDA's own heap"
        : "from LLVM 21, malloc on AMDGPU carves blocks from 2 MiB slabs on the device",
  };
}

/** A program can leave a million blocks behind. Disposing of the heap would free them with no turn for the event loop. */
export async function freeInSlices(heap: Heap): Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  let count = 0;
  for (const { address } of heap.blocks()) {
    heap.free(address);
    if (++count % BLOCKS_BETWEEN_CLOCK_READS > 0 || performance.now() < sliceEnd) continue;
    await new Promise(setImmediate);
    sliceEnd = performance.now() + SLICE_MS;
  }
}
