// A kernel's resources are stated twice. The hardware obeys the descriptor, which counts registers only in granules.
// The metadata has exact counts, but hand-written metadata is often wrong.
import { CodeProperties, extract, Rsrc1, Rsrc3 } from "../launch/descriptor-fields.ts";
import { alignUp } from "../reader.ts";
import type { KernelDescriptor } from "./descriptor.ts";
import { type Block, type Hardware, wavesByBlocks, wavesBySgprs, wavesByVgprs } from "./hardware.ts";

export interface Resources extends Block {
  readonly privateSegmentSize: number;
  readonly usesDynamicStack: boolean;
  readonly sgprCount: number;
  readonly vgprCount: number;
  readonly agprCount: number | undefined;
}

const SGPR_GRANULE = 8;
const ACCUM_OFFSET_GRANULE = 4;

type Registers = Pick<Resources, "sgprCount" | "vgprCount" | "agprCount">;

/** How many compute units a block may spread over. */
export const unitsFor = (hardware: Hardware, kernel: { readonly descriptor: KernelDescriptor }): number =>
  hardware.hasWgpMode && extract(kernel.descriptor.computePgmRsrc1, Rsrc1.WGP_MODE) ? 2 : 1;

/**
 * Where LDS or the block's size already limits a kernel to some number of waves, recent releases of LLVM pad its
 * descriptor with registers that it never uses, until they would set the same limit. This returns that number.
 * Metadata that leaves out the AGPRs is not LLVM's, so it has no such excuse.
 */
function paddedTo(hardware: Hardware, stated: Resources, descriptor: KernelDescriptor): number | undefined {
  if (hardware.agprs && stated.agprCount === undefined) return undefined;
  const { byLds, bySize } = wavesByBlocks(hardware, stated, unitsFor(hardware, { descriptor }));
  const waves = Math.min(byLds, bySize);
  return waves < hardware.maxWaves ? waves : undefined;
}

function registersOf(hardware: Hardware, stated: Resources, descriptor: KernelDescriptor): Registers {
  const { computePgmRsrc1: rsrc1, computePgmRsrc3: rsrc3 } = descriptor;
  const vgprGranule = (hardware.descriptorGranule * 64) / stated.waveSize;
  const vgprs = (extract(rsrc1, Rsrc1.GRANULATED_WORKITEM_VGPR_COUNT) + 1) * vgprGranule;
  const sgprs = (extract(rsrc1, Rsrc1.GRANULATED_WAVEFRONT_SGPR_COUNT) + 1) * SGPR_GRANULE;
  const firstAgpr = (extract(rsrc3, Rsrc3.ACCUM_OFFSET) + 1) * ACCUM_OFFSET_GRANULE;

  const waves = paddedTo(hardware, stated, descriptor) ?? Infinity;
  const wavesWith = (count: number) => wavesByVgprs(hardware, stated.waveSize, count);
  const vgprsArePadded = wavesWith(vgprs) >= waves && wavesWith(vgprs - vgprGranule) > waves;
  const sgprsArePadded = wavesBySgprs(hardware, sgprs) >= waves;

  function fits(count: number, allocated: number, granule: number, isPadded: boolean): boolean {
    const rounded = alignUp(Math.max(1, count), granule);
    return rounded === allocated || (rounded < allocated && isPadded);
  }
  const vgprsFit = fits(stated.vgprCount, vgprs, vgprGranule, vgprsArePadded);
  const sgprsFit =
    hardware.sgprSteps.length === 0 || fits(stated.sgprCount, sgprs, SGPR_GRANULE, sgprsArePadded);
  return {
    vgprCount: vgprsFit ? stated.vgprCount : vgprs,
    agprCount: vgprsFit || hardware.agprs !== "shared" ? stated.agprCount : Math.max(0, vgprs - firstAgpr),
    sgprCount: sgprsFit ? stated.sgprCount : sgprs,
  };
}

/** What the metadata states, corrected where the descriptor disagrees. Without `hardware`, only the sizes can be. */
export function resourcesOf(
  stated: Resources,
  descriptor: KernelDescriptor,
  hardware: Hardware | undefined,
): Resources {
  const { kernelCodeProperties: properties } = descriptor;
  const sized = {
    ...stated,
    groupSegmentSize: descriptor.groupSegmentFixedSize,
    privateSegmentSize: descriptor.privateSegmentFixedSize,
    // No hardware reads this flag. Some runtimes take it from one place, and some from the other.
    usesDynamicStack: stated.usesDynamicStack || extract(properties, CodeProperties.USES_DYNAMIC_STACK) === 1,
  };
  if (!hardware) return sized;
  const isWave32 = hardware.hasWave32 && extract(properties, CodeProperties.ENABLE_WAVEFRONT_SIZE32) === 1;
  const resources = { ...sized, waveSize: isWave32 ? 32 : 64 };
  return { ...resources, ...registersOf(hardware, resources, descriptor) };
}
