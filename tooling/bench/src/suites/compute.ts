import { compile, findClang, llvmTool } from "@gpu/toolchain";
import { runTool } from "@gpu/toolchain/build";
import { EMULATED_TARGETS, geometricMean } from "../emulator.ts";
import { GPU, type Measurement, measure, median, medians, workloadPath } from "../measure.ts";
import { type Bench, mebibytes, type Row, type Suite, timesAsLong, timesFaster } from "../suite.ts";

/** Each takes the emulator a few seconds, so that starting it is a small part. */
const COUNTS = { hash: 150_000, mandelbrot: 250_000, matmul: 1200, sort: 500 };
const SCALING_COUNT = 25_000;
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
  const images = new Map<string, string>();
  for (const arch of EMULATED_TARGETS) {
    const build = (path: string) => compile([source, "-ffp-contract=off", "-o", path], { arch, clang });
    images.set(arch, await bench.asset(`compute-${arch}`, build));
  }
  return { native, images };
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

function emulate(
  image: string,
  mode: Mode,
  workers: number,
  blocks = BLOCKS,
  count = COUNTS[mode],
): string[] {
  const flags = ["--device", "emulator", "--workers", workers, "--blocks", blocks, "--threads", 256];
  return [...GPU, ...flags, image, mode, count].map(String);
}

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
      time(emulate(image, mode, 1)),
      time(emulate(image, mode, 2)),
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

/** `hash` is the mode whose work is the same in every block, however many there are. */
async function* scaling(bench: Bench, target: string, image: string): AsyncIterable<Row> {
  const [few, many]: [Measurement[], Measurement[]] = [[], []];
  for (let run = 0; run < bench.runs; run++) {
    few.push(await measure(emulate(image, "hash", 1, BLOCKS, SCALING_COUNT), { watchMemory: true }));
    many.push(await measure(emulate(image, "hash", 1, 10 * BLOCKS, SCALING_COUNT), { watchMemory: true }));
  }
  const typical = (runs: Measurement[], key: "ms" | "peakBytes") => median(runs.map((each) => each[key]));
  const workload = `${target} ten times the blocks`;
  yield timesAsLong(`${workload}, time`, typical(many, "ms"), typical(few, "ms"), Most.timeOfTenfold);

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
