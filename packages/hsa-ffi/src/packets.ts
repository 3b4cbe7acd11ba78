/** Builds the AQL packets that a queue takes. */
import * as c from "./generated/constants.ts";
import { hsa_barrier_and_packet_t, hsa_kernel_dispatch_packet_t } from "./generated/layouts.ts";
import type { Signal } from "./signal.ts";

export const PACKET_SIZE = hsa_kernel_dispatch_packet_t.size;

type Dim3 = readonly [x: number, y: number, z: number];

/** The fields of a kernel dispatch packet. */
export interface Dispatch {
  readonly kernelObject: bigint;
  readonly kernargAddress: bigint;
  readonly dimensions: 1 | 2 | 3;
  readonly workgroupSize: Dim3;
  /** The grid's size counts work-items, not workgroups. */
  readonly gridSize: Dim3;
  readonly privateSegmentSize: number;
  readonly groupSegmentSize: number;
  readonly completion?: Signal;
}

/** A packet that waits for those before it, sees all that the host wrote, and shows the host all that it wrote. */
function orderedPacket(type: number): Buffer {
  const packet = Buffer.alloc(PACKET_SIZE);
  packet.writeUInt16LE(
    (type << c.HSA_PACKET_HEADER_TYPE) |
      (1 << c.HSA_PACKET_HEADER_BARRIER) |
      (c.HSA_FENCE_SCOPE_SYSTEM << c.HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE) |
      (c.HSA_FENCE_SCOPE_SYSTEM << c.HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE),
  );
  return packet;
}

/** Throws `RangeError` if a size does not fit its field. */
export function dispatchPacket(dispatch: Dispatch): Uint8Array {
  const { offsets } = hsa_kernel_dispatch_packet_t;
  const packet = orderedPacket(c.HSA_PACKET_TYPE_KERNEL_DISPATCH);
  packet.writeUInt16LE(dispatch.dimensions << c.HSA_KERNEL_DISPATCH_PACKET_SETUP_DIMENSIONS, offsets.setup);
  packet.writeUInt16LE(dispatch.workgroupSize[0], offsets.workgroup_size_x);
  packet.writeUInt16LE(dispatch.workgroupSize[1], offsets.workgroup_size_y);
  packet.writeUInt16LE(dispatch.workgroupSize[2], offsets.workgroup_size_z);
  packet.writeUInt32LE(dispatch.gridSize[0], offsets.grid_size_x);
  packet.writeUInt32LE(dispatch.gridSize[1], offsets.grid_size_y);
  packet.writeUInt32LE(dispatch.gridSize[2], offsets.grid_size_z);
  packet.writeUInt32LE(dispatch.privateSegmentSize, offsets.private_segment_size);
  packet.writeUInt32LE(dispatch.groupSegmentSize, offsets.group_segment_size);
  packet.writeBigUInt64LE(dispatch.kernelObject, offsets.kernel_object);
  packet.writeBigUInt64LE(dispatch.kernargAddress, offsets.kernarg_address);
  packet.writeBigUInt64LE(dispatch.completion?.handle ?? 0n, offsets.completion_signal);
  return packet;
}

/** Holds the queue until each of up to five `dependencies` has reached 0. */
export function barrierPacket(dependencies: readonly Signal[], completion?: Signal): Uint8Array {
  const { offsets } = hsa_barrier_and_packet_t;
  const packet = orderedPacket(c.HSA_PACKET_TYPE_BARRIER_AND);
  const slots = packet.subarray(offsets.dep_signal, offsets.reserved2);
  for (const [i, signal] of dependencies.entries()) slots.writeBigUInt64LE(signal.handle, 8 * i);
  packet.writeBigUInt64LE(completion?.handle ?? 0n, offsets.completion_signal);
  return packet;
}
