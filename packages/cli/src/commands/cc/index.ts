import { fileURLToPath } from "node:url";
import { BUILD_FLAGS_HELP, type BuildFlags, takeBuildFlag } from "../../flags/build.ts";
import { print } from "../../output/streams.ts";
import { UsageError } from "../../report.ts";
import { runClang } from "./build.ts";
import { refuseToReplaceSource } from "./sources.ts";
import { planBuild } from "./target.ts";

const HELP = `Usage: gpu cc [flags] [clang's flags] FILE...

Compiles and links for a GPU, with -O2. Other flags go to clang.

  .c, .cpp       a GPU program with LLVM's libc, for gpu load
  .cl            OpenCL kernels, for gpu load --kernel
  .hip, .cu      a host program, for gpu exec. CUDA is compiled as HIP, and nvcc's common flags are understood
  -fopenmp       a host program whose target regions run on the GPU, for gpu exec

${BUILD_FLAGS_HELP}
  --check                    add -g, and checks of array indices for gpu load --check or gpu exec --check
  --print-arch               print the GPU that would be built for
  --print-cmake-toolchain    print the path of the toolchain file for CMake

Example:
  gpu cc --arch gfx1030 -g hello.c -o hello && gpu ./hello
`;

/** These ask about the compiler itself, which needs no libc to answer. */
const QUESTION = /^(--version|-dumpversion|--?print-prog-name=.*|--print-arch)$/;

async function answer(text: string): Promise<number> {
  await print(text);
  return 0;
}

export async function main(args: string[]): Promise<number> {
  if (args.includes("--help") || args.includes("-h")) return answer(HELP);
  if (args.includes("--print-cmake-toolchain"))
    return answer(`${fileURLToPath(new URL("../cmake/gpu.cmake", import.meta.url))}\n`);
  const flags: BuildFlags = {};
  const [words, forClang] = [[...args], [] as string[]];
  while (words.length > 0) if (!takeBuildFlag(words, flags)) forClang.push(words.shift() as string);
  if (forClang.length === 0 && !flags.buildLibc)
    throw new UsageError("no file to compile; see gpu cc --help");

  // What the preprocessor writes is source, so it may replace its own earlier output.
  if (forClang.includes("-o") && !forClang.includes("-E"))
    refuseToReplaceSource(forClang[forClang.lastIndexOf("-o") + 1]);
  if (forClang.some((word) => QUESTION.test(word))) flags.libc = false;
  const options = await planBuild(forClang, flags, { isChecked: flags.checkBounds });
  if (forClang.includes("--print-arch")) return answer(`${options.arch}\n`);
  return forClang.length > 0 ? runClang(forClang, options) : 0;
}
