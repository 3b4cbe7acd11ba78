import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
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

interface Workload {
  readonly mode: string;
  readonly blocks: number;
  readonly threads: number;
  readonly count: number;
  /** From LLVM 20, malloc on NVIDIA makes no host call. */
  readonly release: 19 | 22;
  readonly judge: (label: string, oursMs: number, peerMs: number) => Row;
}

const faster =
  (least: number): Workload["judge"] =>
  (label, ours, peer) =>
    timesFaster(label, ours, peer, least);
const withinFivePercent: Workload["judge"] = (label, ours, peer) => timesAsLong(label, ours, peer, 1.05);

const WORKLOADS: readonly Workload[] = [
  { mode: "printf", blocks: 132, threads: 256, count: 10, release: 22, judge: faster(6) },
  { mode: "sparse", blocks: 132, threads: 256, count: 10, release: 22, judge: faster(15) },
  { mode: "write", blocks: 32, threads: 128, count: 4, release: 22, judge: faster(6) },
  { mode: "malloc", blocks: 16, threads: 128, count: 10, release: 19, judge: faster(4) },
  { mode: "ping", blocks: 132, threads: 256, count: 100, release: 22, judge: faster(1) },
  { mode: "ping", blocks: 1, threads: 1, count: 50000, release: 22, judge: withinFivePercent },
  { mode: "printf", blocks: 1, threads: 1, count: 10000, release: 22, judge: withinFivePercent },
  { mode: "write", blocks: 1, threads: 1, count: 500, release: 22, judge: withinFivePercent },
];

const START_UP_ALLOWANCE_MS = 30;
const MEMORY_ALLOWANCE_BYTES = 64 * 2 ** 20;
const SLOW_PIPE_BYTES_PER_MS = 64 * 1024;

async function prepare(bench: Bench) {
  const release = async (number: 19 | 22) => ({
    image: await nvidiaImage(bench, "hostcalls", number),
    peer: await peerLoader(bench, number),
  });
  return { 19: await release(19), 22: await release(22), empty: await nvidiaImage(bench, "empty", 22) };
}

type Inputs = Awaited<ReturnType<typeof prepare>>;

export const suite: Suite<Inputs> = {
  description: "host calls on an NVIDIA GPU, against LLVM's loaders",
  unavailable: withoutNvidia,
  prepare,
  async *run(bench, inputs) {
    for (const workload of WORKLOADS) {
      const label = `\`${workload.mode}\`, ${workload.blocks} x ${workload.threads}`;
      if (bench.wants(label)) yield workload.judge(label, ...(await compare(bench, workload, inputs)));
    }
    if (bench.wants("empty")) yield await startUp(bench, inputs);
    if (bench.wants("slow pipe")) yield await slowPipe(inputs);
  },
};

/** Times both loaders by the device's clock, and checks that they printed the same lines. */
async function compare(bench: Bench, { mode, blocks, threads, count, release }: Workload, inputs: Inputs) {
  const { image, peer } = inputs[release];
  const args = ["--blocks", `${blocks}`, "--threads", `${threads}`, image, mode, `${count}`];
  const stdout = join(bench.scratch, "stdout");
  const digests = new Set<string>();

  const under = (loader: readonly string[]) => async () => {
    const { stderr } = await measure([...loader, ...args], { stdout });
    const lines = readFileSync(stdout, "latin1").split("\n").sort();
    digests.add(createHash("sha1").update(lines.join("\n"), "latin1").digest("hex"));
    if (digests.size > 1) throw new Error(`the loaders' outputs differ for ${args.join(" ")}`);
    return Number(/elapsed_us (\d+)/.exec(stderr)?.[1]) / 1000;
  };
  return medians(bench.runs, [under(GPU), under([peer])]);
}

async function startUp(bench: Bench, { empty, 22: { peer } }: Inputs): Promise<Row> {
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

async function slowPipe({ 22: { image } }: Inputs): Promise<Row> {
  const peakFor = async (mebibyteCount: number) => {
    // 1024 threads write 4 MiB in each round.
    const args = ["--blocks", "8", "--threads", "128", image, "write", `${mebibyteCount / 4}`];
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
