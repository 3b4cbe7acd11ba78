// The tools that conformance tests compare with. .ci/setup.d installs them.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

export const LLVM_RELEASE = Number(process.env.LLVM_RELEASE ?? 19);
export const CUDA_RELEASES = ["12.9", "13.0"];
export const ROCRAND = "/opt/librocrand1/usr/lib/x86_64-linux-gnu/librocrand.so.1";
export const cudaFile = (release, path) => `/opt/cuda-${release}/targets/x86_64-linux/${path}`;

/** Runs commands in a folder that goes when the test file ends. */
export function workshop() {
  const folder = mkdtempSync(join(tmpdir(), "gpu-codeobject-"));
  afterAll(() => rmSync(folder, { recursive: true }));

  function run(command, args, input) {
    const result = spawnSync(command, args, { cwd: folder, input, encoding: "utf8", maxBuffer: 2 ** 30 });
    if (result.status !== 0) throw new Error(`${command} failed: ${result.error ?? result.stderr}`);
    return result;
  }
  return {
    folder,
    run,
    llvm: (tool, args, input) => run(`${tool}-${LLVM_RELEASE}`, args, input),
    cuda: (release, tool, args) => run(`/opt/cuda-${release}/bin/${tool}`, args),
    read: (name) => readFileSync(join(folder, name)),
    write: (name, contents) => writeFileSync(join(folder, name), contents),
  };
}

/** For clang to build fixtures/kernels.cu with neither vendor's SDK. */
export const BARE = ["-O2", "-w", "-nogpuinc", "-nogpulib"];
