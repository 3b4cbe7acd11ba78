import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { findClang, llvmTool } from "@gpu/toolchain";
import { runTool } from "@gpu/toolchain/build";
import { EMULATED_TARGETS, geometricMean } from "../emulator.ts";
import { measure, median, medians, workloadPath } from "../measure.ts";
import { type Bench, milliseconds, type Row, type Suite, timesAsLong } from "../suite.ts";

const SOURCE = workloadPath("everyday.cl");
const OURS = [process.execPath, fileURLToPath(new URL("../kernel-loop.js", import.meta.url))];
/** OpenCL's built-ins, from Debian's `rocm-device-libs`. They predate gfx942, so clang will not pick them by itself. */
const DEVICE_LIBRARIES = ["opencl", "ockl", "oclc_abi_version_400"].map(
  (name) => `/usr/lib/x86_64-linux-gnu/amdgcn/bitcode/${name}.bc`,
);
/** Both sides compile on the first launch. A process's time is the median of all its launches. */
const LAUNCHES = 15;
const Most = { kernel: 20, mean: 5, timeOfTenfold: 11 };
/** Even the smaller of the two triads that are compared is too large for a CPU's caches. */
const LARGE_TRIAD = 2 ** 22;

interface Kernel {
  readonly name: string;
  /** The grid's x and y, then the block's, in threads. */
  readonly shape: readonly string[];
}

const KERNELS: readonly Kernel[] = Array.from(
  readFileSync(SOURCE, "utf8").matchAll(
    /grid: (\d+)(?:x(\d+))? in blocks of (\d+)(?:x(\d+))?\nkernel void (\w+)/g,
  ),
  ([, gridX = "", gridY = "1", blockX = "", blockY = "1", name = ""]) => ({
    name,
    shape: [gridX, gridY, blockX, blockY],
  }),
);

async function launch(command: readonly string[], { name, shape }: Kernel, launches = LAUNCHES) {
  const { stdout } = await measure([...command, name, ...shape, String(launches)]);
  const [checksum, ...times] = stdout.trim().split("\n").map(Number);
  return { checksum, ms: median(times) };
}

async function prepare(bench: Bench) {
  const images = new Map<string, string>();
  for (const target of EMULATED_TARGETS) {
    images.set(target, await bench.asset(`everyday-${target}`, (path) => buildImage(target, path)));
  }
  const host = await bench.asset("opencl-loop", (path) =>
    runTool("cc", ["-O2", workloadPath("opencl-loop.c"), "-lOpenCL", "-o", path]),
  );
  const pocl = ["env", "POCL_MAX_PTHREAD_COUNT=1", host, SOURCE];
  // PoCL's results are kept with the assets, so that a machine without it still checks ours.
  const results = await bench.asset("everyday-checksums.json", async (path) => {
    const checksums: Record<string, number | undefined> = {};
    for (const kernel of KERNELS) checksums[kernel.name] = (await launch(pocl, kernel, 1)).checksum;
    writeFileSync(path, JSON.stringify(checksums));
  });
  return { images, pocl, checksums: JSON.parse(readFileSync(results, "utf8")) as Record<string, number> };
}

function buildImage(target: string, path: string) {
  return runTool(llvmTool(findClang(19), "clang"), [
    "--target=amdgcn-amd-amdhsa",
    `-mcpu=${target}`,
    "-O2",
    "-mcode-object-version=4",
    "-nogpulib",
    ...DEVICE_LIBRARIES.flatMap((path) => ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", path]),
    SOURCE,
    "-o",
    path,
  ]);
}

export const suite: Suite<Awaited<ReturnType<typeof prepare>>> = {
  description: "everyday.cl on one worker of the emulator, against PoCL on one thread; CPU time of a launch",
  prepare,
  async *run(bench, { images, pocl, checksums }) {
    const timer = (command: readonly string[], kernel: Kernel) => async () => {
      const { checksum, ms } = await launch(command, kernel);
      if (checksum === checksums[kernel.name]) return ms;
      throw new Error(`${kernel.name} gave the checksum ${checksum}, and PoCL ${checksums[kernel.name]}`);
    };
    const hasPocl = await launch(pocl, KERNELS[0] as Kernel, 1).then(
      () => true,
      () => false,
    );

    for (const [target, image] of images) {
      if (bench.wants(`${target} ten times the elements`)) yield await tenfold(bench, target, image);
      const rows: (readonly [ours: number, peer: number])[] = [];
      for (const kernel of KERNELS.filter(({ name }) => bench.wants(`${target} ${name}`))) {
        const workload = `${target} ${kernel.name}`;
        const ours = timer([...OURS, image], kernel);
        if (hasPocl) {
          const row = await medians(bench.runs, [ours, timer(pocl, kernel)]);
          rows.push(row);
          yield timesAsLong(workload, ...row, Most.kernel);
        } else {
          yield withoutPeer(workload, ...(await medians(bench.runs, [ours])));
        }
      }
      if (rows.length < KERNELS.length) continue;
      const mean = (side: 0 | 1) => geometricMean(rows.map((row) => row[side]));
      yield timesAsLong(`${target} geometric mean`, mean(0), mean(1), Most.mean);
    }
  },
};

async function tenfold(bench: Bench, target: string, image: string): Promise<Row> {
  const time = (threads: number) => async () =>
    (await launch([...OURS, image], { name: "triad", shape: [String(threads), "1", "256", "1"] }, 5)).ms;
  const [few, many] = await medians(bench.runs, [time(LARGE_TRIAD), time(10 * LARGE_TRIAD)]);
  return timesAsLong(`${target} ten times the elements`, many, few, Most.timeOfTenfold);
}

function withoutPeer(workload: string, ms: number): Row {
  const target = "the checksum of PoCL";
  return {
    workload,
    ours: milliseconds(ms),
    peer: "PoCL does not run here",
    result: "equal",
    target,
    met: true,
  };
}
