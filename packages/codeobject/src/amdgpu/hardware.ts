// What each AMD processor has to share out among its waves, and how many waves each resource leaves room for.
import { alignUp } from "../reader.ts";

export interface Hardware {
  /** For each SIMD. */
  readonly maxWaves: number;
  /** A SIMD's vector registers and their unit of allocation, for wave64. Wave32 has twice as many of each. */
  readonly vgprs: number;
  readonly vgprGranule: number;
  /** The unit in which a descriptor counts them, for wave64. */
  readonly descriptorGranule: number;
  /** Accumulation registers have a `separate` file on gfx908, and follow the VGPRs in a `shared` one later. */
  readonly agprs?: "separate" | "shared";
  /** The most SGPRs that allow `maxWaves`, then one wave less, and so on. From gfx10, every wave gets them all. */
  readonly sgprSteps: readonly number[];
  /** For each compute unit. */
  readonly simds: number;
  readonly ldsBytes: number;
  readonly hasWave32?: true;
  /** Whether compute units can pair up as work-group processors. */
  readonly hasWgpMode?: true;
}

const KiB = 1024;
const BARRIERS_PER_COMPUTE_UNIT = 16;

const gcn: Hardware = {
  maxWaves: 10,
  vgprs: 256,
  vgprGranule: 4,
  descriptorGranule: 4,
  sgprSteps: [80, 88, 100],
  simds: 4,
  ldsBytes: 64 * KiB,
};
const earlyGcn: Hardware = { ...gcn, sgprSteps: [48, 56, 64, 72, 80] };
const wide = { vgprs: 512, vgprGranule: 8 };
const cdna2: Hardware = {
  ...gcn,
  ...wide,
  maxWaves: 8,
  descriptorGranule: 8,
  agprs: "shared",
  sgprSteps: [100],
};
const wave32: Hardware = { ...gcn, ...wide, maxWaves: 16, sgprSteps: [], hasWave32: true };
const rdna: Hardware = { ...wave32, simds: 2, hasWgpMode: true };

/** The first that matches. A generic target has the least of its family. */
const HARDWARE: readonly (readonly [RegExp, Hardware])[] = [
  [/^gfx60.$/, { ...earlyGcn, ldsBytes: 32 * KiB }],
  [/^gfx70.$/, earlyGcn],
  [/^gfx908$/, { ...gcn, agprs: "separate" }],
  [/^gfx950$/, { ...cdna2, ldsBytes: 160 * KiB }],
  [/^gfx9(0a|4.|-4-generic)$/, cdna2],
  [/^gfx(8..|90.|9-generic)$/, gcn],
  [/^gfx10(1.|-1-generic)$/, { ...rdna, maxWaves: 20, vgprGranule: 4 }],
  [/^gfx(110[01]|1151|120[01]|1310|1[23]-generic)$/, { ...rdna, vgprs: 768, vgprGranule: 12 }],
  [/^gfx(103.|110[23]|115[0234]|117[012]|(10-3|11|11-7)-generic)$/, rdna],
  [/^gfx12(5[01]|-5-generic)$/, { ...wave32, descriptorGranule: 8, ldsBytes: 320 * KiB }],
];

export const hardwareOf = (processor: string): Hardware | undefined =>
  HARDWARE.find(([pattern]) => pattern.test(processor))?.[1];

export function wavesByVgprs({ vgprs, vgprGranule }: Hardware, waveSize: number, count: number): number {
  const scale = 64 / waveSize;
  return Math.floor((vgprs * scale) / alignUp(Math.max(1, count), vgprGranule * scale));
}

export const wavesBySgprs = ({ maxWaves, sgprSteps }: Hardware, count: number): number =>
  maxWaves - sgprSteps.filter((most) => count > most).length;

/** What decides how many of a kernel's blocks fit at once. */
export interface Block {
  readonly waveSize: number;
  readonly groupSegmentSize: number;
  readonly maxThreadsPerBlock: number;
  readonly requiredThreads: readonly number[] | undefined;
}

/** Blocks are taken to be as large as the kernel allows, which spreads its LDS over the most waves. */
export function wavesByBlocks(
  hardware: Hardware,
  block: Block,
  units: number,
): { byLds: number; bySize: number } {
  const simds = units * hardware.simds;
  const wavesPerBlock = Math.max(1, Math.ceil(block.maxThreadsPerBlock / block.waveSize));
  const wavesFor = (blocks: number) => Math.ceil((Math.floor(blocks) * wavesPerBlock) / simds);
  // A block of one wave needs no barrier.
  const barriers = wavesPerBlock === 1 ? Infinity : units * BARRIERS_PER_COMPUTE_UNIT;
  const blocks = Math.min(barriers, (hardware.maxWaves * simds) / wavesPerBlock);
  return {
    byLds: wavesFor((units * hardware.ldsBytes) / block.groupSegmentSize),
    bySize: block.requiredThreads ? wavesFor(blocks) : hardware.maxWaves,
  };
}
