import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { ToolchainError } from "./errors.ts";
import { isExecutable, whereIs } from "./tools.ts";

/** LLVM's name for each vendor's GPUs. */
export type Triple = "amdgcn-amd-amdhsa" | "nvptx64-nvidia-cuda";

/** The triple of a GPU such as `gfx1030`, `gfx90a:xnack-`, `gfx11-generic` or `sm_90`. */
export function tripleOf(arch: string): Triple {
  if (/^gfx\d[\w-]*(:\w+[+-])*$/.test(arch)) return "amdgcn-amd-amdhsa";
  if (/^sm_\d+[a-z]?$/.test(arch)) return "nvptx64-nvidia-cuda";
  throw new ToolchainError(
    "BAD_TARGET",
    `${JSON.stringify(arch)} is not a GPU architecture. AMD's look like gfx1030, and NVIDIA's like sm_90.`,
  );
}

/** The CUDA toolkit's folder, if there is one. Linking for NVIDIA needs its `ptxas` and `nvlink`. */
export function findCuda(): string | undefined {
  const { CUDA_PATH, CUDA_HOME } = process.env;
  const onPath = whereIs("ptxas").map((ptxas) => dirname(dirname(realpathSync(ptxas))));
  return [CUDA_PATH, CUDA_HOME, "/usr/local/cuda", ...onPath].find(
    (folder) => folder && ["ptxas", "nvlink"].every((tool) => isExecutable(join(folder, "bin", tool))),
  );
}

export function requireCuda(): string {
  const cuda = findCuda();
  if (cuda) return cuda;
  throw new ToolchainError(
    "NO_TOOL",
    "Linking for NVIDIA needs ptxas and nvlink. Install the CUDA toolkit, or set CUDA_PATH to its folder.",
  );
}
