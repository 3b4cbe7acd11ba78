/** Writes what a runtime would for a launch: the packet, the queue's descriptor and the kernel's arguments. */

import type { AmdgpuKernel } from "@gpu/codeobject";
import { EmulatorError } from "../error.ts";
import { type Dim3, Packet } from "../execute/plan.ts";
import { Aperture } from "../layout.ts";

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
}

/** What LLVM's loaders give. */
const DEFAULT_STACK_BYTES = 16_384;
/** A kernel dispatch, with the barrier bit and fences at system scope. */
const HEADER = 2 | (1 << 8) | (2 << 9) | (2 << 11);
/** Where `amd_queue_t` has the high dwords of the apertures. */
const Queue = { ldsAperture: 64, scratchAperture: 68, bytes: 256 } as const;
/** Scalar loads of the last arguments may be widened. */
const ARGUMENT_PADDING = 64;

/** Where each part is in the one allocation that a launch needs. */
export const LaunchArea = { packet: 0, queue: 256, arguments: 256 + Queue.bytes } as const;

export function launchBytes(kernel: AmdgpuKernel, { args }: LaunchOptions): number {
  return LaunchArea.arguments + Math.max(kernel.kernargSize, args?.length ?? 0) + ARGUMENT_PADDING;
}

function dimensionsOf({ blocks, threads }: LaunchOptions): number {
  return (
    1 +
    Math.max(
      blocks.findLastIndex((count, axis) => count * (threads[axis] as number) > 1),
      0,
    )
  );
}

/** Any other hidden argument is zero. */
function hiddenArguments(options: LaunchOptions): Readonly<Record<string, number>> {
  const { blocks, threads, dynamicLdsSize = 0 } = options;
  return {
    hidden_block_count_x: blocks[0],
    hidden_block_count_y: blocks[1],
    hidden_block_count_z: blocks[2],
    hidden_group_size_x: threads[0],
    hidden_group_size_y: threads[1],
    hidden_group_size_z: threads[2],
    hidden_grid_dims: dimensionsOf(options),
    hidden_dynamic_lds_size: dynamicLdsSize,
    hidden_private_base: Aperture.scratch,
    hidden_shared_base: Aperture.lds,
  };
}

/** `bytes` is the allocation at `address`, and `descriptor` the address of the kernel's descriptor. */
export function writeLaunch(
  bytes: Uint8Array,
  address: bigint,
  descriptor: bigint,
  kernel: AmdgpuKernel,
  options: LaunchOptions,
): void {
  const { blocks, threads, args, stackSize = DEFAULT_STACK_BYTES, dynamicLdsSize = 0 } = options;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const checked = (value: number, bits: number, what: string) => {
    if (Number.isInteger(value) && value >= 0 && value < 2 ** bits) return value;
    throw new EmulatorError("BAD_DISPATCH", `${what} must be a whole number under 2^${bits}, not ${value}`);
  };
  bytes.fill(0);

  view.setUint16(Packet.header, HEADER, true);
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
  const stack = Math.max(kernel.privateSegmentSize, kernel.usesDynamicStack ? stackSize : 0);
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

  const values = hiddenArguments(options);
  if (args) bytes.set(args, LaunchArea.arguments);
  for (const { kind, offset, size } of kernel.arguments) {
    if (!kind.startsWith("hidden_") || offset + size > kernel.kernargSize) continue;
    const value =
      kind === "hidden_queue_ptr" ? address + BigInt(LaunchArea.queue) : BigInt(values[kind] ?? 0);
    for (let at = 0; at < Math.min(size, 8); at++)
      bytes[LaunchArea.arguments + offset + at] = Number((value >> BigInt(8 * at)) & 0xffn);
  }
}
