import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { type Clang, llvmTool } from "./clang.ts";
import { libcSettings } from "./libc-config.ts";
import type { TaskOptions } from "./progress.ts";
import { llvmSource, type SourceOptions } from "./source.ts";
import { findCuda, type Triple } from "./target.ts";
import { missingTool, runTool, whereIs } from "./tools.ts";

export interface TreeOptions extends SourceOptions {
  /** More CMake variables, or other values for the usual ones. */
  readonly settings?: Readonly<Record<string, string>> | undefined;
}

/** The first Python on the PATH is often a virtual environment's, which lacks what the system's has. */
function pythonWithYaml(): string {
  for (const path of whereIs("python3")) {
    // The build runs Python once for each header, so this goes past any version manager's slow wrapper.
    const { status, stdout } = spawnSync(path, ["-c", "import sys, yaml; print(sys.executable)"]);
    if (status === 0) return stdout.toString().trim();
  }
  throw missingTool("Python with PyYAML", "python3-yaml");
}

/**
 * Throws `NO_TOOL`, with what to install, unless all that building the libc needs is there. Only NVIDIA's `triple`
 * needs a tool of its own.
 */
export function checkLibcTools(clang: Clang, triple?: Triple): void {
  for (const tool of ["cmake", "ninja"]) if (whereIs(tool).length === 0) throw missingTool(tool);
  for (const tool of ["llvm-ar", "llvm-link", "llvm-nm", "opt", "ld.lld"]) llvmTool(clang, tool);
  if (triple === "nvptx64-nvidia-cuda") llvmTool(clang, "clang-nvlink-wrapper");
  pythonWithYaml();
}

/** A CMake build of some of LLVM's runtimes for a GPU. */
export interface Runtimes {
  readonly clang: Clang;
  readonly triple: Triple;
  /** The llvm-project folder. */
  readonly source: string;
  /** The build folder. It installs into `tree/prefix`. */
  readonly tree: string;
  readonly settings: Readonly<Record<string, string>>;
  /** A CMake script with defaults for the settings. */
  readonly cacheFile?: string | undefined;
}

/** Runs CMake on llvm-project's `runtimes`, with the settings that every build for a GPU needs. */
export async function configureRuntimes(runtimes: Runtimes, { signal }: TaskOptions): Promise<void> {
  const { clang, triple, source, tree, cacheFile } = runtimes;
  const cuda = findCuda();
  const settings = {
    CMAKE_BUILD_TYPE: "Release",
    CMAKE_INSTALL_PREFIX: join(tree, "prefix"),
    CMAKE_C_COMPILER: llvmTool(clang, "clang"),
    CMAKE_CXX_COMPILER: llvmTool(clang, "clang++"),
    CMAKE_AR: llvmTool(clang, "llvm-ar"),
    CMAKE_RANLIB: llvmTool(clang, "llvm-ranlib"),
    CMAKE_C_COMPILER_TARGET: triple,
    CMAKE_CXX_COMPILER_TARGET: triple,
    // Nothing can be linked until the libc exists.
    CMAKE_C_COMPILER_WORKS: "ON",
    CMAKE_CXX_COMPILER_WORKS: "ON",
    // A build that finds an installed LLVM writes its headers and archives into that installation.
    CMAKE_DISABLE_FIND_PACKAGE_LLVM: "ON",
    CMAKE_DISABLE_FIND_PACKAGE_Clang: "ON",
    LLVM_RUNTIMES_BUILD: "ON",
    LLVM_RUNTIMES_TARGET: triple,
    LLVM_DEFAULT_TARGET_TRIPLE: triple,
    LLVM_ENABLE_PER_TARGET_RUNTIME_DIR: "ON",
    Python3_EXECUTABLE: pythonWithYaml(),
    ...(cuda && { CUDAToolkit_ROOT: cuda }),
    ...runtimes.settings,
  };
  const folders = ["-S", join(source, "runtimes"), "-B", tree];
  const definitions = Object.entries(settings).map(([name, value]) => `-D${name}=${value}`);
  await runTool(
    "cmake",
    ["-G", "Ninja", ...folders, ...(cacheFile ? ["-C", cacheFile] : []), ...definitions],
    {
      // CMake would take these, which are meant for the host, as defaults. A launcher would get in the way of ours.
      env: { CFLAGS: "", CXXFLAGS: "", LDFLAGS: "", CMAKE_CXX_COMPILER_LAUNCHER: "" },
      signal,
    },
  );
}

/** Configures a CMake build of LLVM's libc in `tree`, which installs into `tree/prefix`. */
export async function configureLibc(
  clang: Clang,
  triple: Triple,
  tree: string,
  options: TreeOptions = {},
): Promise<void> {
  checkLibcTools(clang, triple);
  const source = await llvmSource(clang, options);
  const settings = {
    LLVM_ENABLE_RUNTIMES: "libc",
    LLVM_LIBC_FULL_BUILD: "ON",
    // Release 19 cannot be configured without its tests.
    LLVM_INCLUDE_TESTS: "ON",
    // Release 19's older header generator needs a build of LLVM.
    ...(clang.release === 19 && { LIBC_USE_NEW_HEADER_GEN: "ON", LIBC_HDRGEN_EXE: "/bin/false" }),
    ...(await libcSettings(clang.release, source, triple, tree)),
    ...options.settings,
  };
  options.onProgress?.({ step: `Configuring LLVM ${clang.version}'s libc for ${triple}` });
  await configureRuntimes({ clang, triple, source, tree, settings }, options);
}

export interface TargetsOptions extends TaskOptions {
  /** Build all that can be built before reporting a failure. */
  readonly keepGoing?: boolean | undefined;
  /** Hears Ninja's output. */
  readonly onLine?: ((line: string) => void) | undefined;
}

/** Builds `targets` in a configured tree, with `$CMAKE_BUILD_PARALLEL_LEVEL` jobs if that is set. */
export async function buildTargets(
  tree: string,
  targets: readonly string[],
  step: string,
  options: TargetsOptions = {},
): Promise<void> {
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL;
  const flags = [...(jobs ? ["-j", jobs] : []), ...(options.keepGoing ? ["-k", "0"] : [])];
  await runTool("ninja", ["-C", tree, ...flags, ...targets], {
    // PYTHONPYCACHEPREFIX keeps Python's byte code out of the user's source folder.
    env: { NINJA_STATUS: "[%f/%t] ", PYTHONPYCACHEPREFIX: join(tree, "pycache") },
    signal: options.signal,
    onLine(line) {
      options.onLine?.(line);
      const [, done, total] = /^\[(\d+)\/(\d+)\]/.exec(line) ?? [];
      if (done) options.onProgress?.({ step, count: { done: Number(done), total: Number(total) } });
    },
  });
}
