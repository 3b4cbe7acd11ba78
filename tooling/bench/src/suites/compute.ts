import { findClang, llvmTool } from "@gpu/toolchain";
import { runTool } from "@gpu/toolchain/build";
import { buildComputeImages, computeCommand, geometricMean, measureLaunch } from "../emulator.ts";
import { measure, median, medians, workloadPath } from "../measure.ts";
import { type Bench, mebibytes, type Row, type Suite, timesAsLong, timesFaster } from "../suite.ts";

/** Each takes the emulator a few seconds, so that starting it is a small part. */
const COUNTS = { hash: 150_000, mandelbrot: 250_000, matmul: 1200, sort: 500 };
/** The smaller launch takes over half a second, so that translating it is a small part. */
const SCALING_COUNT = 100_000;
const NATIVE_FLAGS = ["-O2", "-fno-vectorize", "-fno-slp-vectorize", "-ffp-contract=off"];
const BLOCKS = 64;
const Most = { mode: 6, mean: 2.5, timeOfTenfold: 11, memoryOfTenfold: 1.2 };
const LEAST_SPEED_UP = 1.7;

type Mode = keyof typeof COUNTS;

async function prepare(bench: Bench) {
  const source = workloadPath("compute.c");
  const clang = findClang(19);
  const native = await bench.asset("compute-native", (path) =>
    runTool(llvmTool(clang, "clang"), [...NATIVE_FLAGS, source, "-o", path]),
  );
  return { native, images: await buildComputeImages(bench) };
}

export const suite: Suite<Awaited<ReturnType<typeof prepare>>> = {
  description: "compute.c on the emulator, against the same C built for the host; whole processes",
  prepare,
  async *run(bench, { native, images }) {
    for (const [target, image] of images) {
      yield* speed(bench, target, native, image);
      if (bench.wants(`${target} ten times the blocks`)) yield* scaling(bench, target, image);
    }
  },
};

async function* speed(bench: Bench, target: string, native: string, image: string): AsyncIterable<Row> {
  const modes = Object.keys(COUNTS) as Mode[];
  const rows: (readonly [native: number, one: number, two: number])[] = [];
  for (const mode of modes.filter((each) => bench.wants(`${target} ${each}`))) {
    const checksums = new Set<string>();
    const time = (command: string[]) => async () => {
      const { ms, stdout } = await measure(command);
      if (checksums.add(stdout).size > 1) throw new Error(`${mode} printed ${[...checksums].join(" and ")}`);
      return ms;
    };
    const sides = [
      time([native, mode, String(COUNTS[mode])]),
      time(computeCommand({ image, mode, count: COUNTS[mode], workers: 1 })),
      time(computeCommand({ image, mode, count: COUNTS[mode], workers: 2 })),
    ] as const;
    const row = await medians(bench.runs, sides);
    rows.push(row);
    yield timesAsLong(`${target} ${mode}, one worker`, row[1], row[0], Most.mode);
  }
  if (rows.length < modes.length) return;
  const mean = (side: 0 | 1 | 2) => geometricMean(rows.map((row) => row[side]));
  yield timesAsLong(`${target} geometric mean, one worker`, mean(1), mean(0), Most.mean);
  yield timesFaster(`${target} geometric mean, two workers against one`, mean(2), mean(1), LEAST_SPEED_UP);
}

/** The time is the launch's alone. With Node's start in both, a block could cost far more at scale and still pass. */
async function* scaling(bench: Bench, target: string, image: string): AsyncIterable<Row> {
  const run = { image, mode: "hash", count: SCALING_COUNT, workers: 1 };
  const sample = (blocks: number) => measureLaunch(bench, { ...run, blocks }, { watchMemory: true });
  type Samples = Awaited<ReturnType<typeof sample>>[];
  const [few, many]: [Samples, Samples] = [[], []];
  for (let round = 0; round < bench.runs; round++) {
    few.push(await sample(BLOCKS));
    many.push(await sample(10 * BLOCKS));
  }
  const typical = (runs: Samples, key: "launchMs" | "peakBytes") => median(runs.map((each) => each[key]));
  const workload = `${target} ten times the blocks`;
  yield timesAsLong(
    `${workload}, time of the launch`,
    typical(many, "launchMs"),
    typical(few, "launchMs"),
    Most.timeOfTenfold,
  );

  const ratio = typical(many, "peakBytes") / typical(few, "peakBytes");
  yield {
    workload: `${workload}, memory`,
    ours: mebibytes(typical(many, "peakBytes")),
    peer: mebibytes(typical(few, "peakBytes")),
    result: `${ratio.toFixed(2)}x the memory`,
    target: `at most ${Most.memoryOfTenfold}x`,
    met: ratio <= Most.memoryOfTenfold,
  };
}
