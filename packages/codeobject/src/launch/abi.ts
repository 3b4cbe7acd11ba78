/** What a runtime gives an AMDGPU kernel, after "Code Object V5 Metadata" and "Kernel Dispatch" in LLVM's AMDGPU guide. */

import type { AmdgpuKernel } from "../amdgpu/kernel.ts";

type Dim3 = readonly [x: number, y: number, z: number];

/** A launch of whole blocks that starts at the origin. */
export interface LaunchShape {
  readonly blocks: Dim3;
  /** Threads in each block. */
  readonly threads: Dim3;
  /** Bytes of LDS for each block, beyond the kernel's own. */
  readonly sharedBytes?: number | undefined;
}

/** Values by the kind that the metadata gives, such as `hidden_queue_ptr`. */
export type HiddenArguments = Readonly<Record<`hidden_${string}`, number | bigint>>;

/** LLVM's loaders give each thread this much stack if the compiler could not bound its need. */
export const DEFAULT_STACK_BYTES = 16 * 1024;

/** This is the most that COMPUTE_TMPRING_SIZE can describe on every generation. ROCr may abort on more. */
const MAX_STACK_BYTES_PER_WAVE = 8191 * 1024;

/** The largest stack that a GPU can give each thread. */
export function maxStackBytes(waveSize: number): number {
  return MAX_STACK_BYTES_PER_WAVE / waveSize;
}

/**
 * The stack that each thread gets. `requested` counts only if the compiler could not bound the kernel's need.
 * The default comes on top of the kernel's own frame, which may be larger than it.
 */
export function stackBytesFor(kernel: AmdgpuKernel, requested?: number): number {
  const { privateSegmentSize: fixed, usesDynamicStack, waveSize } = kernel;
  if (!usesDynamicStack) return fixed;
  return Math.max(fixed, requested ?? Math.min(fixed + DEFAULT_STACK_BYTES, maxStackBytes(waveSize)));
}

/** How many dimensions a dispatch packet needs for this shape. */
export function dimensionsOf({ blocks, threads }: LaunchShape): 1 | 2 | 3 {
  if (blocks[2] * threads[2] > 1) return 3;
  return blocks[1] * threads[1] > 1 ? 2 : 1;
}

/**
 * A kernel's whole argument block: the `explicit` arguments, then the hidden ones where its metadata puts them.
 * A hidden argument that follows neither from `shape` nor from `more` is zero.
 */
export function kernargsFor(
  kernel: AmdgpuKernel,
  shape: LaunchShape,
  explicit: Uint8Array,
  more: HiddenArguments = {},
): Uint8Array {
  const { blocks, threads, sharedBytes = 0 } = shape;
  const hidden: HiddenArguments = {
    hidden_block_count_x: blocks[0],
    hidden_block_count_y: blocks[1],
    hidden_block_count_z: blocks[2],
    hidden_group_size_x: threads[0],
    hidden_group_size_y: threads[1],
    hidden_group_size_z: threads[2],
    hidden_grid_dims: dimensionsOf(shape),
    hidden_dynamic_lds_size: sharedBytes,
    ...more,
  };
  const block = new Uint8Array(Math.max(kernel.kernargSize, explicit.length));
  block.set(explicit);
  for (const { kind, offset, size } of kernel.arguments) {
    if (!isHidden(kind)) continue;
    const field = block.subarray(offset, offset + size).fill(0);
    for (let at = 0, rest = BigInt(hidden[kind] ?? 0); rest > 0n; rest >>= 8n)
      field[at++] = Number(rest & 0xffn);
  }
  return block;
}

function isHidden(kind: string): kind is `hidden_${string}` {
  return kind.startsWith("hidden_");
}
