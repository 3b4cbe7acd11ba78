/** The layouts that a runtime and the hardware share, as `hsa.h` and `amd_hsa_queue.h` declare them. */

/** Byte offsets in `hsa_kernel_dispatch_packet_t`: see "Kernel dispatch packet" in the HSA system architecture. */
export const Packet = {
  header: 0,
  setup: 2,
  workgroupSize: 4,
  gridSize: 12,
  privateSegmentSize: 24,
  groupSegmentSize: 28,
  kernelObject: 32,
  kernargAddress: 40,
  bytes: 64,
} as const;

const KERNEL_DISPATCH = 2;
const SYSTEM_SCOPE = 2;
const HeaderBit = { type: 0, barrier: 8, acquireScope: 9, releaseScope: 11 } as const;

/** The header of a kernel dispatch that waits for earlier packets, and has fences at system scope. */
export const DISPATCH_HEADER =
  (KERNEL_DISPATCH << HeaderBit.type) |
  (1 << HeaderBit.barrier) |
  (SYSTEM_SCOPE << HeaderBit.acquireScope) |
  (SYSTEM_SCOPE << HeaderBit.releaseScope);

/** Where `amd_queue_t` has the high dwords of the apertures. Version 4 code objects read them from there. */
export const Queue = { ldsAperture: 64, scratchAperture: 68, bytes: 256 } as const;
