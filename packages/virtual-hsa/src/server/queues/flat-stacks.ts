/**
 * Before release 13, GCC keeps each wave's stack at the global address of its scratch memory, and reaches it with
 * ordinary loads and stores. The emulator's own scratch has no such address, so these kernels get theirs from a block.
 */

import type { AmdgpuImage } from "@gpu/codeobject";
import { type AddressSpace, type DispatchRequest, EmulatorError } from "@gpu/emulator";
import type { SharedMemory } from "../memory/shared-memory.ts";
import { COMPUTE_UNITS, PAGE, WAVES_PER_COMPUTE_UNIT } from "../system/topology.ts";

const FIRST_GCC_WITH_OWN_STACKS = 13;

/** The compiler's name is in the image's `.comment` section. */
export function needsFlatStacks({ elf }: AmdgpuImage): boolean {
  const comment = elf.section(".comment");
  const release = comment && /GCC: \(.*?\) (\d+)/.exec(Buffer.from(elf.contents(comment)).toString())?.[1];
  return Number(release) < FIRST_GCC_WITH_OWN_STACKS;
}

/** The stacks of one dispatch. */
export class FlatStacks implements Disposable {
  readonly scratch: NonNullable<DispatchRequest["scratch"]>;
  readonly #space: AddressSpace;
  readonly #shared: SharedMemory;

  constructor(space: AddressSpace, shared: SharedMemory, bytesPerWave: number, wavesInGrid: number) {
    const waves = Math.min(wavesInGrid, COMPUTE_UNITS * WAVES_PER_COMPUTE_UNIT);
    const address = space.allocate(waves * bytesPerWave, PAGE);
    if (address === undefined)
      throw new EmulatorError(
        "OUT_OF_MEMORY",
        `there is no room for ${waves} stacks of ${bytesPerWave} bytes`,
      );
    this.scratch = { address, bytesPerWave, waves };
    this.#space = space;
    this.#shared = shared;
  }

  [Symbol.dispose](): void {
    const { address, bytesPerWave, waves } = this.scratch;
    this.#space.free(address);
    this.#shared.discard(Number(address), waves * bytesPerWave);
  }
}
