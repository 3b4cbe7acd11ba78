/** Writes what a runtime would for a launch: the packet, the queue's descriptor and the kernel's arguments. */

import type { AmdgpuKernel } from "@gpu/codeobject";
import { dimensionsOf, type HiddenArguments, kernargsFor, stackBytesFor } from "@gpu/codeobject/launch";
import { EmulatorError } from "../error.ts";
import type { Dim3 } from "../grid.ts";
import { Aperture } from "../layout.ts";
import { DISPATCH_HEADER, Packet, Queue } from "./packet.ts";

/** The shape and the arguments of a launch. */
export interface LaunchOptions {
  readonly blocks: Dim3;
  /** Threads in each block. */
  readonly threads: Dim3;
  /** The explicit arguments, laid out as a C struct. */
  readonly args?: Uint8Array | undefined;
  /** Bytes of stack for each thread, if the compiler could not bound the kernel's. */
  readonly stackSize?: number | undefined;
  /** Bytes of LDS for each block beyond the kernel's own. */
  readonly dynamicLdsSize?: number | undefined;
  /** Hidden arguments that only a runtime can give, such as `hidden_hostcall_buffer`. Otherwise they are null. */
  readonly hidden?: HiddenArguments | undefined;
}

/** Scalar loads of the last arguments may be widened. */
const ARGUMENT_PADDING = 64;

/** Where each part is in the one allocation that a launch needs. */
export const LaunchArea = { packet: 0, queue: 256, arguments: 256 + Queue.bytes } as const;

export function launchBytes(kernel: AmdgpuKernel, { args }: LaunchOptions): number {
  return LaunchArea.arguments + Math.max(kernel.kernargSize, args?.length ?? 0) + ARGUMENT_PADDING;
}

/** `bytes` is the allocation at `address`, and `descriptor` the address of the kernel's descriptor. */
export function writeLaunch(
  bytes: Uint8Array,
  address: bigint,
  descriptor: bigint,
  kernel: AmdgpuKernel,
  options: LaunchOptions,
): void {
  const { blocks, threads, args = new Uint8Array(), stackSize, dynamicLdsSize = 0 } = options;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const checked = (value: number, bits: number, what: string) => {
    if (Number.isInteger(value) && value >= 0 && value < 2 ** bits) return value;
    throw new EmulatorError("BAD_DISPATCH", `${what} must be a whole number under 2^${bits}, not ${value}`);
  };
  bytes.fill(0);

  view.setUint16(Packet.header, DISPATCH_HEADER, true);
  view.setUint16(Packet.setup, dimensionsOf(options), true);
  threads.forEach((count, axis) => {
    view.setUint16(
      Packet.workgroupSize + 2 * axis,
      checked(count, 16, "a block's threads along an axis"),
      true,
    );
    view.setUint32(
      Packet.gridSize + 4 * axis,
      checked(count * (blocks[axis] as number), 32, "a grid's threads along an axis"),
      true,
    );
  });
  const stack = stackBytesFor(kernel, stackSize);
  view.setUint32(Packet.privateSegmentSize, checked(stack, 32, "the stack's size"), true);
  view.setUint32(
    Packet.groupSegmentSize,
    checked(kernel.groupSegmentSize + dynamicLdsSize, 32, "the size of LDS"),
    true,
  );
  view.setBigUint64(Packet.kernelObject, descriptor, true);
  view.setBigUint64(Packet.kernargAddress, address + BigInt(LaunchArea.arguments), true);

  view.setUint32(LaunchArea.queue + Queue.ldsAperture, Aperture.lds, true);
  view.setUint32(LaunchArea.queue + Queue.scratchAperture, Aperture.scratch, true);

  const kernargs = kernargsFor(kernel, { blocks, threads, sharedBytes: dynamicLdsSize }, args, {
    ...options.hidden,
    hidden_private_base: Aperture.scratch,
    hidden_shared_base: Aperture.lds,
    hidden_queue_ptr: address + BigInt(LaunchArea.queue),
  });
  bytes.set(kernargs, LaunchArea.arguments);
}
