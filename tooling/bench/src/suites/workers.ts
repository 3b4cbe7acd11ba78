import { availableParallelism } from "node:os";
import { buildComputeImages, type ComputeRun, measureLaunch } from "../emulator.ts";
import { medians } from "../measure.ts";
import { type Bench, type Suite, timesFaster } from "../suite.ts";

const WORKERS = Math.min(availableParallelism(), 16);
/** Sixteen workers must be eleven times as fast as one, and fewer in proportion. */
const LEAST_SPEED_UP = (11 / 16) * WORKERS;
const LAUNCH_MS = 10_000;
/** These take about a second. Each is scaled from there to `LAUNCH_MS` on this machine. */
const TRIAL_COUNTS = { mandelbrot: 100_000, matmul: 500, sort: 100 };

export const suite: Suite<Map<string, string>> = {
  description: `compute.c on ${WORKERS} workers against one; a launch of ten seconds on one, with the workers' start`,
  unavailable: async () => (WORKERS < 2 ? "the machine has one core" : undefined),
  prepare: buildComputeImages,

  async *run(bench, images) {
    for (const [target, image] of images) {
      for (const [mode, trialCount] of Object.entries(TRIAL_COUNTS)) {
        if (!bench.wants(`${target} ${mode}`)) continue;
        const run = { image, mode, count: trialCount, workers: 1 };
        const trial = await measureLaunch(bench, run);
        const count = Math.round((trialCount * LAUNCH_MS) / trial.launchMs);
        const [one, many] = await compare(bench, { ...run, count });
        yield timesFaster(`${target} ${mode} ${count}`, many, one, LEAST_SPEED_UP);
      }
    }
  },
};

function compare(bench: Bench, run: ComputeRun) {
  const checksums = new Set<string>();
  const time = (workers: number) => async () => {
    const { launchMs, stdout } = await measureLaunch(bench, { ...run, workers });
    if (checksums.add(stdout).size > 1)
      throw new Error(`${run.mode} printed ${[...checksums].join(" and ")}`);
    return launchMs;
  };
  return medians(bench.runs, [time(1), time(WORKERS)]);
}
