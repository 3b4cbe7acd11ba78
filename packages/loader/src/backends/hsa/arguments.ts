import type { AmdgpuKernel } from "@gpu/codeobject";
import type { Grid } from "../../device/device.ts";

export function dimensionsOf({ blocks, threads }: Grid): 1 | 2 | 3 {
  if (blocks[2] * threads[2] > 1) return 3;
  return blocks[1] * threads[1] > 1 ? 2 : 1;
}

/**
 * A kernel's whole argument block. The implicit arguments go where its metadata puts them, which is
 * after padding. Those that a whole-block launch from the origin does not need stay zero.
 */
export function kernargsFor(kernel: AmdgpuKernel, grid: Grid, explicit: Uint8Array): Uint8Array {
  const implicit: Record<string, number> = {
    hidden_block_count_x: grid.blocks[0],
    hidden_block_count_y: grid.blocks[1],
    hidden_block_count_z: grid.blocks[2],
    hidden_group_size_x: grid.threads[0],
    hidden_group_size_y: grid.threads[1],
    hidden_group_size_z: grid.threads[2],
    hidden_grid_dims: dimensionsOf(grid),
    hidden_dynamic_lds_size: grid.sharedBytes ?? 0,
  };
  const block = Buffer.alloc(kernel.kernargSize);
  block.set(explicit.subarray(0, kernel.explicitArgumentBytes));
  for (const { kind, offset, size } of kernel.arguments) {
    if (Object.hasOwn(implicit, kind)) block.writeUIntLE(implicit[kind] ?? 0, offset, size);
  }
  return block;
}
