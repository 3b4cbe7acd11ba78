import { fileURLToPath } from "node:url";
import { compile, findClang, llvmTool } from "@gpu/toolchain";
import { runTool } from "@gpu/toolchain/build";
import { measure, medians, workloadPath } from "../measure.ts";
import { type Bench, type Suite, timesAsLong } from "../suite.ts";

const SIZE = "1024";
const MOST = 3;
const NATIVE_FLAGS = ["-O2", "-fno-vectorize", "-fno-slp-vectorize"];
const RUNNER = fileURLToPath(new URL("../matrix-product.js", import.meta.url));

/** Each of these rounds in a way of its own. */
const TARGETS = [
  { arch: "gfx90a", instruction: "MFMA", waveSize: 64 },
  { arch: "gfx942", instruction: "MFMA", waveSize: 64 },
  { arch: "gfx1100", instruction: "WMMA", waveSize: 32 },
  { arch: "gfx1201", instruction: "WMMA", waveSize: 32 },
] as const;

async function prepare(bench: Bench) {
  const source = workloadPath("matrix.c");
  const clang = findClang(19);
  const native = await bench.asset("matrix-native", (path) =>
    runTool(llvmTool(clang, "clang"), [...NATIVE_FLAGS, source, "-o", path]),
  );
  const kernels = [];
  for (const target of TARGETS) {
    const { arch } = target;
    const build = (path: string) => compile([source, "-O2", "-o", path], { arch, clang, libc: false });
    kernels.push({ ...target, image: await bench.asset(`matrix-${arch}`, build) });
  }
  return { native, kernels };
}

const printedTime = (command: string[]) => async () => Number((await measure(command)).stdout);

export const suite: Suite<Awaited<ReturnType<typeof prepare>>> = {
  description: `a ${SIZE} x ${SIZE} x ${SIZE} product of halves on one worker, against scalar C with floats; CPU time of the product`,
  prepare,
  async *run(bench, { native, kernels }) {
    for (const { arch, instruction, waveSize, image } of kernels) {
      const workload = `${arch} ${instruction}`;
      if (!bench.wants(workload)) continue;
      const [ours, peer] = await medians(bench.runs, [
        printedTime([process.execPath, RUNNER, image, String(waveSize), SIZE]),
        printedTime([native, SIZE]),
      ]);
      yield timesAsLong(workload, ours, peer, MOST);
    }
  },
};
