/** LLVM's C++ library for a GPU. Its headers come with the libc, and the rest is built when a program first needs it. */

import { existsSync } from "node:fs";
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { cached } from "./cache.ts";
import type { Clang } from "./clang.ts";
import { portableFlags } from "./libc-additions.ts";
import { buildTargets, checkLibcTools, configureRuntimes } from "./libc-tree.ts";
import type { TaskOptions } from "./progress.ts";
import { shippedPath } from "./share.ts";
import { llvmSource, type SourceOptions } from "./source.ts";
import type { Triple } from "./target.ts";
import { runTool } from "./tools.ts";

/** Where the headers are in a libc's folder. */
export const LIBCXX_HEADERS = "include/c++/v1";
const ARCHIVE = "libc++.a";

/** The C++ library that goes with a libc. */
export interface Libcxx {
  /** The folder of its headers. */
  readonly include: string;
  /** The folder of `libc++.a`, which exists once the library is built. */
  readonly lib: string;
  /** The llvm-project folder that the libc was built from. */
  readonly source: string;
}

interface LibcxxTree {
  readonly clang: Clang;
  readonly triple: Triple;
  readonly source: string;
  readonly tree: string;
  /** The folder of the libc's headers. */
  readonly include: string;
}

async function configure({ include, ...build }: LibcxxTree, options: TaskOptions): Promise<void> {
  const vendor = build.triple === "amdgcn-amd-amdhsa" ? "AMDGPU" : "NVPTX";
  const llvmsOwn = join(build.source, "libcxx/cmake/caches", `${vendor}.cmake`);
  const cacheFile = existsSync(llvmsOwn) ? llvmsOwn : shippedPath("libc", "libcxx-without-locales.cmake");
  // The library must link for every GPU of its vendor, and not all of NVIDIA's can test a guard.
  const guards = vendor === "NVPTX" ? ["-fno-threadsafe-statics"] : [];
  // As with the libc, these keep calls such as sinf and printf from being turned into something else.
  const flags = [...portableFlags(build.triple), "-fmath-errno", "-fno-builtin-printf", ...guards].join(" ");
  const settings = {
    LLVM_ENABLE_RUNTIMES: "libcxx;libcxxabi",
    LLVM_INCLUDE_TESTS: "OFF",
    LIBCXX_INCLUDE_BENCHMARKS: "OFF",
    LIBCXX_INSTALL_INCLUDE_TARGET_DIR: LIBCXX_HEADERS,
    // The libc is not part of this build, which takes it from the cache.
    RUNTIMES_USE_LIBC: "system",
    // From release 23 the locales must still be told which libc that is.
    _LIBCPP_LIBC_LLVM_LIBC: "ON",
    CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES: include,
    CMAKE_TRY_COMPILE_TARGET_TYPE: "STATIC_LIBRARY",
    CMAKE_ASM_COMPILER_TARGET: build.triple,
    CMAKE_C_FLAGS: flags,
    CMAKE_CXX_FLAGS: flags,
    // Every link generates the library's code anew, so smaller code is a quicker link.
    CMAKE_CXX_COMPILER_LAUNCHER: `sh;${shippedPath("libc", "out-of-line.sh")}`,
  };
  options.onProgress?.({ step: `Configuring LLVM ${build.clang.version}'s libc++ for ${build.triple}` });
  await configureRuntimes({ ...build, settings, cacheFile }, options);
}

/**
 * libc++ turns its file streams off together with `<filesystem>`, though they need only `fopen`. This turns them on.
 * The archive has no copy of them, so a program must instantiate its own.
 */
async function enableFileStreams(header: string): Promise<void> {
  const text = await readFile(header, "utf8");
  const enabled = text.replaceAll("_LIBCPP_HAS_FILESYSTEM && ", "").replace(/^extern template .*;$/gm, "");
  await writeFile(header, enabled);
}

/** Installs the headers under `prefix`. That is enough for a program that uses only templates. */
export async function installLibcxxHeaders(
  build: LibcxxTree,
  prefix: string,
  options: TaskOptions,
): Promise<void> {
  await configure(build, options);
  // This map for include-what-you-use is the one installed file that configuring does not make.
  await buildTargets(build.tree, [`${LIBCXX_HEADERS}/libcxx.imp`], "Installing libc++'s headers", options);
  for (const component of ["cxx-headers", "cxxabi-headers"]) {
    const args = ["--install", build.tree, "--component", component, "--prefix", prefix];
    await runTool("cmake", args, { signal: options.signal });
  }
  await enableFileStreams(join(prefix, LIBCXX_HEADERS, "fstream"));
}

/** The path of `libc++.a`, if it has been built. */
export function findLibcxxArchive({ lib }: Pick<Libcxx, "lib">): string | undefined {
  return existsSync(join(lib, ARCHIVE)) ? join(lib, ARCHIVE) : undefined;
}

/** Builds `libc++.a`, with libc++abi inside it, unless it is there. `include` is the folder of the libc's headers. */
export async function buildLibcxx(
  clang: Clang,
  triple: Triple,
  { include, cxx }: { readonly include: string; readonly cxx: Libcxx },
  options: SourceOptions = {},
): Promise<void> {
  const build = async (tree: string) => {
    checkLibcTools(clang, triple);
    // The headers came from this source. If it has gone, it is looked for as the libc's was.
    const source = existsSync(join(cxx.source, "libcxx")) ? cxx.source : await llvmSource(clang, options);
    await configure({ clang, triple, source, tree, include }, options);
    await buildTargets(tree, ["cxx_static"], "Compiling libc++", options);
    const result = join(tree, "result");
    await mkdir(result);
    await copyFile(join(tree, "lib", triple, ARCHIVE), join(result, ARCHIVE));
    return result;
  };
  await cached(cxx.lib, options, build, (lib) => findLibcxxArchive({ lib }) !== undefined);
}
