import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { findClang, findCuda, llvmTool, type SourceOptions } from "@gpu/toolchain";
import { cached, cacheFolder, llvmSource, runTool } from "@gpu/toolchain/build";

interface Recipe {
  readonly name: string;
  /** Relative to llvm-project. */
  readonly sources: readonly string[];
  readonly includes: readonly string[];
  readonly definitions: readonly string[];
}

const recipes: Readonly<Record<number, Recipe>> = {
  19: {
    name: "nvptx-loader",
    sources: [
      "libc/utils/gpu/loader/Main.cpp",
      "libc/utils/gpu/loader/nvptx/Loader.cpp",
      "libc/utils/gpu/server/rpc_server.cpp",
      "libc/src/stdio/printf_core/writer.cpp",
      "libc/src/stdio/printf_core/converter.cpp",
    ],
    includes: ["libc", "libc/include", "libc/utils/gpu/loader", "libc/utils/gpu/server"],
    definitions: [
      "LIBC_COPT_USE_C_ASSERT",
      "LIBC_COPT_ARRAY_ARG_LIST",
      "LIBC_COPT_PRINTF_DISABLE_WRITE_INT",
      "LIBC_COPT_PRINTF_DISABLE_INDEX_MODE",
    ],
  },
  22: {
    name: "llvm-gpu-loader",
    sources: ["llvm/tools/llvm-gpu-loader/llvm-gpu-loader.cpp", "llvm/tools/llvm-gpu-loader/nvptx.cpp"],
    includes: ["libc"],
    definitions: ["NVPTX_SUPPORT"],
  },
};

/** A libcuda of empty functions to link against, so that the build needs no driver. */
export async function driverStub(compiler: string, cuda: string, folder: string): Promise<string> {
  const header = await readFile(join(cuda, "include/cuda.h"), "utf8");
  const names = new Set(header.match(/\bcu[A-Z]\w+/g));
  const [source, library] = [join(folder, "stub.c"), join(folder, "libcuda.so.1")];
  await writeFile(source, [...names].map((name) => `void ${name}(void) {}\n`).join(""));
  await runTool(compiler, ["-shared", "-fPIC", "-Wl,-soname,libcuda.so.1", source, "-o", library]);
  return library;
}

/** The path of LLVM's own NVIDIA loader of release 19 or 22, built at -O3 if it is not in the cache. */
export async function buildPeer(release: number, options: SourceOptions = {}): Promise<string> {
  const recipe = recipes[release];
  if (!recipe)
    throw new Error(`LLVM's loader can be built for releases ${Object.keys(recipes).join(" and ")} only.`);
  const clang = findClang(release);
  const folder = await cached(
    cacheFolder("conformance", `${clang.version}-peer`),
    options,
    async (scratch) => {
      const cuda = findCuda();
      if (!cuda || !existsSync(join(cuda, "include/cuda.h")))
        throw new Error("LLVM's loader needs CUDA's cuda.h: set CUDA_PATH.");
      const project = await llvmSource(clang, options);
      const config = async (...args: string[]) =>
        (await runTool(llvmTool(clang, "llvm-config"), args)).split(/\s+/).filter(Boolean);
      const result = join(scratch, "result");
      await mkdir(result);
      options.onProgress?.({ step: `Compiling ${recipe.name} ${clang.version}` });
      await runTool(llvmTool(clang, "clang++"), [
        ...["-O3", "-std=c++17", "-fno-rtti", "-DNDEBUG", "-DLIBC_NAMESPACE=__llvm_libc_peer"],
        ...recipe.definitions.map((name) => `-D${name}`),
        ...recipe.includes.map((path) => `-I${join(project, path)}`),
        `-I${join(cuda, "include")}`,
        ...(await config("--cppflags")),
        ...recipe.sources.map((path) => join(project, path)),
        ...(await config("--ldflags", "--link-static", "--libs", "object", "option", "support")),
        // Static, so that it runs on a GPU machine that has nothing but the driver.
        ...["-Wl,-Bstatic", "-lz", "-lzstd", "-Wl,-Bdynamic", "-static-libstdc++", "-Wl,--gc-sections", "-s"],
        await driverStub(llvmTool(clang, "clang"), cuda, scratch),
        ...["-o", join(result, recipe.name)],
      ]);
      return result;
    },
  );
  return join(folder, recipe.name);
}
