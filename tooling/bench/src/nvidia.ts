import { copyFile } from "node:fs/promises";
import { listDevices } from "@gpu/loader";
import { compile, findClang } from "@gpu/toolchain";
import { buildPeer } from "@gpu-tooling/conformance";
import { workloadPath } from "./measure.ts";
import type { Bench } from "./suite.ts";

/** What to build for on a machine that has no GPU to ask. */
const DEFAULT_ARCH = "sm_90";

export async function withoutNvidia(): Promise<string | undefined> {
  return (await firstGpu()) ? undefined : "it needs an NVIDIA GPU";
}

export async function nvidiaArch(): Promise<string> {
  return process.env.GPU_BENCH_ARCH ?? (await firstGpu())?.target ?? DEFAULT_ARCH;
}

/** A workload, built with the GPU libc of that LLVM release. */
export function nvidiaImage(bench: Bench, workload: string, release: 19 | 22): Promise<string> {
  return bench.asset(`${workload}-${release}.cubin`, async (path) =>
    compile([workloadPath(`${workload}.c`), "-o", path], {
      arch: await nvidiaArch(),
      clang: findClang(release),
    }),
  );
}

/** LLVM's own loader of that release. */
export function peerLoader(bench: Bench, release: 19 | 22): Promise<string> {
  return bench.asset(`llvm-loader-${release}`, async (path) => copyFile(await buildPeer(release), path));
}

async function firstGpu() {
  return (await listDevices()).find(({ backend }) => backend === "cuda")?.devices[0];
}
