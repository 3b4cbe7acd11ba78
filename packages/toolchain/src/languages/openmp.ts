// C and C++ programs whose OpenMP target regions run on the GPU.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Clang, listClangs } from "../clang.ts";
import { ToolchainError } from "../errors.ts";
import { findLibc } from "../libc.ts";
import { amdClang, type Frontend, HOST_LIBRARIES, libraryFlags } from "./frontend.ts";
import { findDeviceLibraries, noDeviceLibraries } from "./rocm.ts";

const TRIPLE = "amdgcn-amd-amdhsa";

const libraryFolder = (clang: Clang) => join(clang.bin, "../lib");

/** Release 19 has a device runtime for each GPU, 20 has one for all, and later releases have an archive. */
function canOffload(clang: Clang, arch: string): boolean {
  const has = (name: string) => existsSync(join(libraryFolder(clang), name));
  const deviceRuntimes = [
    `libomptarget-amdgpu-${arch.replace(/:.*/, "")}.bc`,
    "libomptarget-amdgpu.bc",
    `${TRIPLE}/libompdevice.a`,
  ];
  return has("../bin/clang-linker-wrapper") && has("libomptarget.so") && deviceRuntimes.some(has);
}

function offloadingClang(arch: string, chosen: Clang | undefined): Clang {
  const clang = (chosen ? [chosen] : listClangs()).find((each) => canOffload(each, arch));
  if (clang) return clang;
  throw new ToolchainError(
    "NO_TOOL",
    `${chosen ? `clang ${chosen.version} has no` : "No clang has an"} OpenMP offload runtime for ${arch}.\n` +
      "  On Debian, for GPUs up to gfx11: apt-get install clang-19 clang-tools-19 lld-19 libomp-19-dev",
  );
}

/** Below -O2, release 19 crashes while it generates the code of its own device runtime. */
function leastOptimization(clang: Clang, args: readonly string[]): string[] {
  const level = args.findLast((arg) => arg.startsWith("-O")) ?? "-O2";
  return clang.release === 19 && /^-O[01g]?$/.test(level) ? ["-O2"] : [];
}

export const openmp: Frontend = (args, options) => {
  const { arch } = options;
  if (options.kernels || options.libc === false)
    throw new ToolchainError(
      "BAD_ARGUMENT",
      "An OpenMP program has no kernels to launch by name: its main starts them.",
    );
  amdClang("OpenMP", options);
  const clang = offloadingClang(arch, options.clang);
  const libraries = findDeviceLibraries(arch);
  if (!libraries) throw noDeviceLibraries(arch);
  // Only a program that calls the C library in a target region needs this, so it is not built for the others.
  const libc = findLibc(clang, TRIPLE);
  return {
    clang,
    uses: [`LLVM ${clang.release}'s offload runtime`, libraries.folder],
    defaults: [
      "-fopenmp",
      `--offload-arch=${arch}`,
      "-O2",
      ...libraryFlags(clang, libraries),
      ...(options.codeObjectVersion ? [`-mcode-object-version=${options.codeObjectVersion}`] : []),
      ...(options.waveSize === 64 ? ["-mwavefrontsize64"] : []),
    ],
    args: [...args, ...leastOptimization(clang, args)],
    libraries: [
      ...(libc ? ["-Xoffload-linker", join(libc.lib, "libc.a")] : []),
      `-Wl,-rpath,${libraryFolder(clang)}`,
      ...HOST_LIBRARIES,
    ],
    explain: (output) =>
      !libc && /ld\.lld: error: undefined symbol/.test(output)
        ? `A target region can call printf and the rest of the C library once that is built: gpu cc --llvm ${clang.release} --arch ${arch} --build-libc`
        : undefined,
  };
};
