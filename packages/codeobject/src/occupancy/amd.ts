import type { AmdgpuKernel } from "../amdgpu/kernel.ts";
import { alignUp } from "../reader.ts";
import { type Occupancy, tightest } from "./occupancy.ts";

interface Hardware {
  /** For each SIMD. */
  readonly maxWaves: number;
  /** A SIMD's vector registers and their unit of allocation, for wave64. Wave32 has twice as many of each. */
  readonly vgprs: number;
  readonly vgprGranule: number;
  /** The most SGPRs that allow `maxWaves`, then one wave less, and so on. */
  readonly sgprSteps: readonly number[];
  /** For each compute unit. */
  readonly ldsBytes: number;
  /** RDNA pairs its compute units, of two SIMDs each, into work-group processors. */
  readonly rdna: boolean;
}

const KiB = 1024;
const BARRIERS_PER_COMPUTE_UNIT = 16;
const WGP_MODE = 1 << 29;

const gcn: Hardware = {
  maxWaves: 10,
  vgprs: 256,
  vgprGranule: 4,
  sgprSteps: [80, 88, 100],
  ldsBytes: 64 * KiB,
  rdna: false,
};
const earlyGcn: Hardware = { ...gcn, sgprSteps: [48, 56, 64, 72, 80] };
const cdna2: Hardware = { ...gcn, maxWaves: 8, vgprs: 512, vgprGranule: 8, sgprSteps: [100] };
const rdna: Hardware = { ...gcn, maxWaves: 16, vgprs: 512, vgprGranule: 8, sgprSteps: [], rdna: true };

/** The first that matches. A generic target has the least of its family. */
const HARDWARE: readonly (readonly [RegExp, Hardware])[] = [
  [/^gfx60.$/, { ...earlyGcn, ldsBytes: 32 * KiB }],
  [/^gfx70.$/, earlyGcn],
  [/^gfx950$/, { ...cdna2, ldsBytes: 160 * KiB }],
  [/^gfx9(0a|4.|-4-generic)$/, cdna2],
  [/^gfx(8..|90.|9-generic)$/, gcn],
  [/^gfx10(1.|-1-generic)$/, { ...rdna, maxWaves: 20, vgprGranule: 4 }],
  [/^gfx(110[01]|1151|120[01]|12-generic)$/, { ...rdna, vgprs: 768, vgprGranule: 12 }],
  [/^gfx(103.|110[23]|115[023]|(10-3|11)-generic)$/, rdna],
];

/** Blocks are taken to be as large as the kernel allows, which spreads its LDS over the most waves. */
export function amdOccupancy(processor: string, kernel: AmdgpuKernel): Occupancy | undefined {
  const hardware = HARDWARE.find(([pattern]) => pattern.test(processor))?.[1];
  if (!hardware || (kernel.waveSize !== 32 && kernel.waveSize !== 64)) return undefined;
  const { maxWaves, sgprSteps } = hardware;

  const scale = 64 / kernel.waveSize;
  const vgprsPerWave = alignUp(Math.max(1, kernel.vgprCount), hardware.vgprGranule * scale);

  const units = hardware.rdna && kernel.descriptor.computePgmRsrc1 & WGP_MODE ? 2 : 1;
  const simds = units * (hardware.rdna ? 2 : 4);
  const wavesPerBlock = Math.max(1, Math.ceil(kernel.maxThreadsPerBlock / kernel.waveSize));
  const wavesFor = (blocks: number) => Math.ceil((Math.floor(blocks) * wavesPerBlock) / simds);
  // A block of one wave needs no barrier.
  const barriers = wavesPerBlock === 1 ? Infinity : units * BARRIERS_PER_COMPUTE_UNIT;
  const blocks = Math.min(barriers, (maxWaves * simds) / wavesPerBlock);

  return tightest(maxWaves, [
    ["registers", Math.floor((hardware.vgprs * scale) / vgprsPerWave)],
    ["scalar-registers", maxWaves - sgprSteps.filter((most) => kernel.sgprCount > most).length],
    ["shared-memory", wavesFor((units * hardware.ldsBytes) / kernel.groupSegmentSize)],
    ["block-size", kernel.requiredThreads ? wavesFor(blocks) : maxWaves],
  ]);
}
