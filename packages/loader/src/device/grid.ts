import { LoaderError } from "../errors.ts";
import { aNumber, must, type Rules } from "../options.ts";
import type { DeviceInfo, Dim3, Grid, Kernel } from "./device.ts";

/** A count for x, or for up to three axes. What is left out is 1. */
export type Extent = number | readonly [x: number, y?: number, z?: number];

/** The shape of a launch. The default is one block of one thread. */
export interface GridOptions {
  readonly blocks?: Extent | undefined;
  /** Threads in each block. */
  readonly threads?: Extent | undefined;
  /** Dynamic LDS or shared memory for each block, as in `extern __shared__`. */
  readonly sharedBytes?: number | undefined;
}

const anExtent = must("a count, or [x, y, z]", (value) => {
  if (typeof value !== "object") return typeof value === "number";
  const { 0: x, 3: beyondZ = 1 } = Object(value);
  return typeof x === "number" && beyondZ === 1;
});

/** These check the types. A number that no launch could have is `BAD_GRID`, from `toGrid`. */
export const GRID_RULES: Rules<GridOptions> = {
  blocks: anExtent,
  threads: anExtent,
  sharedBytes: aNumber("a number of bytes", () => true),
};

export const ONE_THREAD: Grid = { blocks: [1, 1, 1], threads: [1, 1, 1] };

export function toGrid({ blocks = 1, threads = 1, sharedBytes = 0 }: GridOptions): Grid {
  if (!Number.isSafeInteger(sharedBytes) || sharedBytes < 0) {
    throw new LoaderError("BAD_GRID", `\`sharedBytes\` must be a whole number, not ${sharedBytes}`);
  }
  return { blocks: toDim3("blocks", blocks), threads: toDim3("threads", threads), sharedBytes };
}

function volume(extent: Dim3): number {
  return extent[0] * extent[1] * extent[2];
}

/** Counts the waves of a launch. */
export function wavesOf({ blocks, threads }: Grid, { waveSize }: Kernel): number {
  return volume(blocks) * Math.ceil(volume(threads) / waveSize);
}

export function checkGrid({ blocks, threads }: Grid, info: DeviceInfo, kernel: Kernel): void {
  const tooMany = (count: number, what: string, most: number, limiter: string) =>
    new LoaderError("BAD_GRID", `cannot launch ${count} ${what}: ${limiter} allows at most ${most}`);

  const most = Math.min(info.maxThreadsPerBlock, kernel.maxThreadsPerBlock);
  if (volume(threads) > most) {
    const limiter = most < info.maxThreadsPerBlock ? `the kernel ${kernel.name}` : info.name;
    throw tooMany(volume(threads), "threads in a block", most, limiter);
  }
  for (const axis of [0, 1, 2] as const) {
    if (threads[axis] > info.maxThreads[axis]) {
      throw tooMany(threads[axis], `threads in ${"xyz"[axis]}`, info.maxThreads[axis], info.name);
    }
    if (blocks[axis] > info.maxBlocks[axis]) {
      throw tooMany(blocks[axis], `blocks in ${"xyz"[axis]}`, info.maxBlocks[axis], info.name);
    }
  }
}

function toDim3(what: string, extent: Extent): Dim3 {
  const counts: Dim3 =
    typeof extent === "number" ? [extent, 1, 1] : [extent[0], extent[1] ?? 1, extent[2] ?? 1];
  if (!counts.every((count) => Number.isSafeInteger(count) && count >= 1)) {
    throw new LoaderError("BAD_GRID", `${what} must be whole numbers from 1 up, not ${counts.join(" x ")}`);
  }
  return counts;
}
