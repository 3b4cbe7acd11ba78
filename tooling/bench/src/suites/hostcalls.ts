import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { takeOutputs, writeInputs } from "../hostcalls/files.ts";
import { type Launch, WORKLOADS, type Workload } from "../hostcalls/workloads.ts";
import { GPU, measure, medians } from "../measure.ts";
import { nvidiaImage, peerLoader, withoutNvidia } from "../nvidia.ts";
import {
  type Bench,
  mebibytes,
  milliseconds,
  type Row,
  type Suite,
  timesAsLong,
  timesFaster,
} from "../suite.ts";

const LEAST_SPEED_UP = 1.5;
const LEAST_MEAN_SPEED_UP = 4;
/** Where the trip over the bus is nearly all of the time, neither loader can be much faster. */
const NEARLY_AS_FAST = 1.05;
const START_UP_ALLOWANCE_MS = 30;
const MEMORY_ALLOWANCE_BYTES = 64 * 2 ** 20;
const SLOW_PIPE_BYTES_PER_MS = 64 * 1024;

async function prepare(bench: Bench) {
  for (const { program, release = 22 } of WORKLOADS) {
    await nvidiaImage(bench, program, release);
    await peerLoader(bench, release);
  }
  return {
    peer: await peerLoader(bench, 22),
    empty: await nvidiaImage(bench, "empty", 22),
    hostcalls: await nvidiaImage(bench, "hostcalls", 22),
  };
}

type Inputs = Awaited<ReturnType<typeof prepare>>;

export const suite: Suite<Inputs> = {
  description: "host calls on an NVIDIA GPU, against LLVM's loaders",
  unavailable: withoutNvidia,
  prepare,
  async *run(bench, inputs) {
    writeInputs(bench.scratch);
    yield* fromManyThreads(bench);
    for (const workload of WORKLOADS) {
      const label = `${workload.label}, one thread`;
      if (!bench.wants(label)) continue;
      const times = await compare(bench, workload, { blocks: 1, threads: 1, count: workload.alone });
      yield timesAsLong(label, ...times, NEARLY_AS_FAST);
    }
    if (bench.wants("empty")) yield await startUp(bench, inputs);
    if (bench.wants("slow pipe")) yield await slowPipe(inputs);
  },
};

async function* fromManyThreads(bench: Bench): AsyncIterable<Row> {
  const counted: [number, number][] = [];
  for (const workload of WORKLOADS) {
    const { wide, movesNoData, speedUp = LEAST_SPEED_UP } = workload;
    const label = `${workload.label}, ${wide.blocks} x ${wide.threads}`;
    if (!bench.wants(label)) continue;
    const times = await compare(bench, workload, wide);
    if (!movesNoData) counted.push([...times]);
    yield movesNoData ? timesAsLong(label, ...times, NEARLY_AS_FAST) : timesFaster(label, ...times, speedUp);
  }
  if (counted.length < 2) return;
  const mean = (side: 0 | 1) =>
    Math.exp(counted.reduce((sum, times) => sum + Math.log(times[side]), 0) / counted.length);
  yield timesFaster(`The geometric mean of these ${counted.length}`, mean(0), mean(1), LEAST_MEAN_SPEED_UP);
}

/** Times both loaders by the device's clock, and checks that they wrote the same text to every stream and file. */
async function compare(bench: Bench, workload: Workload, { blocks, threads, count }: Launch) {
  const { program, mode, release = 22, writesCharacters } = workload;
  const image = await nvidiaImage(bench, program, release);
  const args = ["--blocks", `${blocks}`, "--threads", `${threads}`, image, mode, `${count}`];
  const order = blocks * threads === 1 ? "exact" : writesCharacters ? "characters" : "lines";
  const cwd = bench.scratch;
  const files = { stdin: join(cwd, "short.txt"), stdout: join(cwd, "out.log"), stderr: join(cwd, "err.log") };
  const digests = new Set<string>();

  const under = (loader: readonly string[]) => async () => {
    await measure([...loader, ...args], { ...files, cwd });
    const stderr = readFileSync(files.stderr, "latin1");
    const [line = "", microseconds] = /elapsed_us (\d+)/.exec(stderr) ?? [];
    writeFileSync(files.stderr, stderr.replace(line, ""), "latin1");
    digests.add(takeOutputs(cwd, order));
    if (digests.size > 1) throw new Error(`the loaders' outputs differ for ${args.join(" ")}`);
    return Number(microseconds) / 1000;
  };
  return medians(bench.runs, [under(GPU), under([await peerLoader(bench, release)])]);
}

async function startUp(bench: Bench, { empty, peer }: Inputs): Promise<Row> {
  const timed =
    (...command: string[]) =>
    async () =>
      (await measure(command)).ms;
  const sides = [timed(...GPU, empty), timed(peer, empty), timed(process.execPath, "-e", "0")] as const;
  const [ours, theirs, node] = await medians(3 * bench.runs, sides);
  const over = ours - theirs - node;
  return {
    workload: "an empty program, whole process",
    ours: milliseconds(ours),
    peer: `${milliseconds(theirs)}, and ${milliseconds(node)} for \`node -e 0\``,
    result: `${Math.abs(over).toFixed(0)} ms ${over > 0 ? "over" : "under"} their sum`,
    target: `at most ${START_UP_ALLOWANCE_MS} ms over`,
    met: over <= START_UP_ALLOWANCE_MS,
  };
}

async function slowPipe({ hostcalls }: Inputs): Promise<Row> {
  const peakFor = async (mebibyteCount: number) => {
    // 1024 threads write 4 MiB in each round.
    const args = ["--blocks", "8", "--threads", "128", hostcalls, "write", `${mebibyteCount / 4}`];
    const stdout = (pipe: Readable) => readSlowly(pipe, mebibyteCount * 2 ** 20);
    return (await measure([...GPU, ...args], { stdout, watchMemory: true })).peakBytes;
  };
  const [small, large] = [await peakFor(100), await peakFor(1024)];
  return {
    workload: "peak memory, printing 1 GiB into a slow pipe",
    ours: mebibytes(large),
    peer: `${mebibytes(small)} for 100 MiB`,
    result: `${mebibytes(Math.abs(large - small))} ${large < small ? "less" : "more"}`,
    target: `at most ${mebibytes(MEMORY_ALLOWANCE_BYTES)} more`,
    met: large - small <= MEMORY_ALLOWANCE_BYTES,
  };
}

async function readSlowly(pipe: Readable, expected: number): Promise<void> {
  let total = 0;
  for await (const chunk of pipe) {
    total += chunk.length;
    await sleep(chunk.length / SLOW_PIPE_BYTES_PER_MS);
  }
  if (total !== expected) throw new Error(`${total} bytes came through the pipe, not ${expected}`);
}
