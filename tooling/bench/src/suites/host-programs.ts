import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { buildProgram, serverOf } from "@gpu-tooling/host-programs";
import { GPU, measure, median, medians, workloadPath } from "../measure.ts";
import { type Bench, type Row, type Suite, timesAsLong } from "../suite.ts";

const MOST_TIMES_LOAD_KERNELS = 1.1;
const MOST_TIMES_NODE = 3;
const MOST_IDLE_PERCENT = 2;

/** Each has the grid's threads and a block's, along two axes. */
const KERNELS = [
  { label: "triad of 2^22 floats", name: "triad", shape: [2 ** 22, 1, 256, 1] },
  { label: "512 x 512 matrix product", name: "product", shape: [512, 512, 16, 16] },
];
const LAUNCHES = 12;
/** The first launches also translate the kernel. */
const WARM_UPS = 3;
/** Starts are short, and so noisy. */
const START_RUNS_FACTOR = 4;
const IDLE_SECONDS = 5;
/** Linux counts CPU time in hundredths of a second. */
const TICKS_PER_SECOND = 100;

const KERNEL_LOOP = fileURLToPath(new URL("../kernel-loop.js", import.meta.url));
/** Node reads any extra certificates whenever it starts, which can take longer than all the rest of its start. */
const CLEAN = ["env", "-u", "NODE_EXTRA_CA_CERTS"];

async function compareKernel(
  bench: Bench,
  program: string,
  { label, name, shape }: (typeof KERNELS)[number],
) {
  const args = [program, name, ...shape.map(String), `${LAUNCHES}`];
  const checksums = new Set<number | undefined>();
  const time = (command: string[]) => async () => {
    const [checksum, ...times] = (await measure(command)).stdout.trim().split("\n").map(Number);
    checksums.add(checksum);
    return median(times.slice(WARM_UPS));
  };
  const [hosted, direct] = await medians(bench.runs, [
    time([...GPU, "exec", "--workers=1", ...args]),
    time([process.execPath, KERNEL_LOOP, ...args]),
  ]);
  if (checksums.size !== 1) throw new Error(`the two sides of the ${label} have different results`);
  return timesAsLong(`${label}, against loadKernels`, hosted, direct, MOST_TIMES_LOAD_KERNELS);
}

async function compareStart(bench: Bench, program: string): Promise<Row> {
  const time =
    (...command: string[]) =>
    async () =>
      (await measure([...CLEAN, ...command])).ms;
  const [hosted, alone, node] = await medians(START_RUNS_FACTOR * bench.runs, [
    time(...GPU, "exec", program),
    time("OMP_TARGET_OFFLOAD=disabled", program),
    time(process.execPath, "-e", "0"),
  ]);
  return timesAsLong(
    "time added to a program's start, against node -e 0",
    hosted - alone,
    node,
    MOST_TIMES_NODE,
  );
}

function cpuSeconds(pid: number): number {
  const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
  const [user, system] = stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ")
    .slice(11, 13);
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

async function measureIdle(program: string): Promise<Row> {
  const [node, gpu] = GPU;
  const child = spawn(node, [gpu, "exec", program, "wait"], { stdio: ["ignore", "pipe", "inherit"] });
  try {
    const server = serverOf(Number((await once(child.stdout, "data"))[0]));
    // V8 goes on compiling for a moment after the last launch.
    await sleep(1000);
    const before = cpuSeconds(server);
    await sleep(1000 * IDLE_SECONDS);
    const percent = (100 * (cpuSeconds(server) - before)) / IDLE_SECONDS;
    const ours = `${percent.toFixed(1)}% of a core`;
    const target = `under ${MOST_IDLE_PERCENT}%`;
    return {
      workload: "an idle program's server",
      ours,
      peer: "",
      result: ours,
      target,
      met: percent < MOST_IDLE_PERCENT,
    };
  } finally {
    child.kill();
  }
}

export const suite: Suite<{ hip: string; openMp: string }> = {
  description: "HIP and OpenMP programs under gpu exec",

  unavailable: async () =>
    existsSync("/usr/bin/hipcc") ? undefined : "it needs what .ci/setup.d/hip.sh installs",

  async prepare(bench) {
    const build = (client: "hip-5" | "llvm-19", source: string) =>
      bench.asset(`${source}-${client}`, async (path) =>
        copyFile(await buildProgram(client, workloadPath(source)), path),
      );
    return { hip: await build("hip-5", "host-kernels.hip"), openMp: await build("llvm-19", "one-region.c") };
  },

  async *run(bench, { hip, openMp }) {
    for (const kernel of KERNELS)
      if (bench.wants(kernel.label)) yield await compareKernel(bench, hip, kernel);
    if (bench.wants("start")) yield await compareStart(bench, openMp);
    if (bench.wants("idle")) yield await measureIdle(openMp);
  },
};
