import type { CubinImage } from "../cuda/image.ts";
import type { CubinKernel } from "../cuda/kernel.ts";
import { ET } from "../elf/constants.ts";
import { alignUp } from "../reader.ts";
import { type Occupancy, tightest } from "./occupancy.ts";

/** What one SM holds. */
type Hardware = readonly [warps: number, blocks: number, sharedKiB: number];

const HARDWARE = new Map<number, Hardware>([
  [50, [64, 32, 64]],
  [52, [64, 32, 96]],
  [60, [64, 32, 64]],
  [61, [64, 32, 96]],
  [70, [64, 32, 96]],
  [72, [64, 32, 96]],
  [75, [32, 16, 64]],
  [80, [64, 32, 164]],
  [86, [48, 16, 100]],
  [87, [48, 16, 164]],
  [88, [48, 16, 100]],
  [89, [48, 24, 100]],
  [90, [64, 32, 228]],
  [100, [64, 32, 228]],
  [101, [48, 24, 228]],
  [103, [64, 32, 228]],
  [110, [48, 24, 228]],
  [120, [48, 24, 100]],
  [121, [48, 24, 100]],
]);

const REGISTERS_PER_SM = 65536;
const REGISTER_GRANULE = 256;
const MAX_THREADS_PER_BLOCK = 1024;
const RESERVED_SHARED_BYTES = 1024;

function sharedBytesPerBlock({ sm, elf }: CubinImage, { sharedBytes }: CubinKernel): number {
  if (sm < 80) return alignUp(sharedBytes, 256);
  const countsReserved = sm >= 90 && elf.type !== ET.REL && sharedBytes >= RESERVED_SHARED_BYTES;
  return alignUp(sharedBytes + (countsReserved ? 0 : RESERVED_SHARED_BYTES), 128);
}

/** The best over the block sizes that the kernel allows, as `cudaOccupancyMaxPotentialBlockSize` finds it. */
export function nvidiaOccupancy(image: CubinImage, kernel: CubinKernel): Occupancy | undefined {
  const hardware = HARDWARE.get(image.sm);
  if (!hardware) return undefined;
  const [maxWarps, maxBlocks, sharedKiB] = hardware;

  // A warp takes all its registers from one of the SM's partitions.
  const partitions = image.sm === 60 ? 2 : 4;
  const registersPerWarp = alignUp(kernel.registers * kernel.waveSize, REGISTER_GRANULE);
  const byRegisters = Math.floor(REGISTERS_PER_SM / partitions / registersPerWarp) * partitions;
  const blocksByShared = (sharedKiB * 1024) / sharedBytesPerBlock(image, kernel);
  const blocksByBarriers = image.sm < 90 ? Infinity : (maxBlocks === 32 ? 64 : maxBlocks) / kernel.barriers;

  function withBlocksOf(warps: number): Occupancy {
    const warpsFor = (blocks: number) => Math.floor(blocks) * warps;
    return tightest(maxWarps, [
      ["registers", warpsFor(byRegisters / warps)],
      ["shared-memory", warpsFor(blocksByShared)],
      ["barriers", warpsFor(blocksByBarriers)],
      ["block-size", warpsFor(Math.min(maxBlocks, maxWarps / warps))],
    ]);
  }

  const threads = Math.min(kernel.maxThreadsPerBlock || MAX_THREADS_PER_BLOCK, MAX_THREADS_PER_BLOCK);
  const largest = Math.ceil(threads / kernel.waveSize);
  let best = withBlocksOf(largest);
  for (let warps = kernel.requiredThreads ? 0 : largest - 1; warps > 0; warps--) {
    const candidate = withBlocksOf(warps);
    const fewerLimits = candidate.waves === best.waves && candidate.limitedBy.length < best.limitedBy.length;
    if (candidate.waves > best.waves || fewerLimits) best = candidate;
  }
  return best;
}
