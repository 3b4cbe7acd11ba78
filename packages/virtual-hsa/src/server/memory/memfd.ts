import { ftruncateSync } from "node:fs";
import { VirtualHsaError } from "../../error.ts";
import { addressOf, mapFileOver, punchHole, wakeFutex } from "../link/linux.ts";
import { Descriptor, SHARED_BASE, SHARED_SIZE } from "../link/protocol.ts";
import type { HeapBacking } from "./shared-memory.ts";

/** Puts the program's memfd under the emulator's heap. V8 does not promise to allow that, so a test tries it. */
export function backWithMemfd(heap: Uint8Array, address: bigint): HeapBacking {
  const start = Number(address) - SHARED_BASE;
  try {
    ftruncateSync(Descriptor.memory, SHARED_SIZE);
  } catch (cause) {
    const problem =
      "cannot make the GPU's memory, which is a file of 4 GiB; raise the limit on files' sizes (ulimit -f)";
    throw new VirtualHsaError("CANNOT_START", problem, { cause });
  }
  mapFileOver(heap, Descriptor.memory, start);
  const here = addressOf(heap);
  return {
    discard: (offset, size) => punchHole(Descriptor.memory, start + offset, size),
    wake: (offset) => wakeFutex(here + offset),
  };
}
