/** The kernels of `everyday.cl`, and how to launch them on the emulator and on an OpenCL device. */

import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { findClang, llvmTool } from "@gpu/toolchain";
import { runTool } from "@gpu/toolchain/build";
import { EMULATED_TARGETS } from "./emulator.ts";
import { measure, median, workloadPath } from "./measure.ts";
import type { Bench } from "./suite.ts";

export const SOURCE = workloadPath("everyday.cl");
export const OURS = [process.execPath, fileURLToPath(new URL("./kernel-loop.js", import.meta.url))];
/** OpenCL's built-ins, from Debian's `rocm-device-libs`. They predate gfx942, so clang will not pick them by itself. */
const DEVICE_LIBRARIES = ["opencl", "ockl", "oclc_abi_version_400"].map(
  (name) => `/usr/lib/x86_64-linux-gnu/amdgcn/bitcode/${name}.bc`,
);
/** Both sides compile on the first launch. A process's time is the median of all its launches. */
const LAUNCHES = 15;

export interface Kernel {
  readonly name: string;
  /** The grid's x and y, then the block's, in threads. */
  readonly shape: readonly string[];
}

export const KERNELS: readonly Kernel[] = Array.from(
  readFileSync(SOURCE, "utf8").matchAll(
    /grid: (\d+)(?:x(\d+))? in blocks of (\d+)(?:x(\d+))?\nkernel void (\w+)/g,
  ),
  ([, gridX = "", gridY = "1", blockX = "", blockY = "1", name = ""]) => ({
    name,
    shape: [gridX, gridY, blockX, blockY],
  }),
);

export async function launch(command: readonly string[], { name, shape }: Kernel, launches = LAUNCHES) {
  const { stdout } = await measure([...command, name, ...shape, String(launches)]);
  const [checksum, ...times] = stdout.trim().split("\n").map(Number);
  return { checksum, ms: median(times) };
}

export async function prepare(bench: Bench) {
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
  return {
    images,
    host,
    pocl,
    checksums: JSON.parse(readFileSync(results, "utf8")) as Record<string, number>,
  };
}

/** Compiles `everyday.cl` for a target. */
export function buildImage(target: string, path: string) {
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

/** Makes a timer, which fails if the kernel's result is not PoCL's. */
export function timer(
  command: readonly string[],
  kernel: Kernel,
  expected: number | undefined,
  launches = LAUNCHES,
) {
  return async () => {
    const { checksum, ms } = await launch(command, kernel, launches);
    if (checksum === expected) return ms;
    throw new Error(`${kernel.name} gave the checksum ${checksum}, and PoCL ${expected}`);
  };
}
