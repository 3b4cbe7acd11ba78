// HIP, as a host program or as kernels alone.
import { dirname, join } from "node:path";
import { llvmTool } from "../clang.ts";
import { shippedPath } from "../share.ts";
import {
  amdClang,
  type BuildOptions,
  codeObjectFlags,
  type Frontend,
  HOST_LIBRARIES,
  type Invocation,
  libraryFlags,
} from "./frontend.ts";
import { inputsOf, readAsHip } from "./inputs.ts";
import { recognize } from "./recognize.ts";
import {
  findDeviceLibraries,
  type HipRuntime,
  noDeviceLibraries,
  requireHipHeaders,
  requireHipRuntime,
} from "./rocm.ts";

const ONLY_DEVICE_CODE = ["--offload-device-only", "--no-gpu-bundle-output"];

/** Unless it can prove otherwise, clang says that a kernel wants OpenCL's device queue. HIP 5 crashes on that. */
const NO_DEVICE_QUEUE = ["amdgpu-no-default-queue", "amdgpu-no-completion-action"].flatMap((attribute) => [
  "-Xclang",
  "-default-function-attr",
  "-Xclang",
  attribute,
]);

const isBeforeHip6 = (version: string) => Number.parseInt(version, 10) < 6;

function linkFlags({ library }: HipRuntime): string[] {
  // conda's HIP needs a newer C++ library than the linker may have. The program finds that beside it when it starts.
  return [
    "-xnone",
    library,
    `-Wl,-rpath,${dirname(library)}`,
    "-Wl,--allow-shlib-undefined",
    ...HOST_LIBRARIES,
  ];
}

/** All of a HIP command but its headers, for which CUDA has its own. */
export function onHip(
  name: string,
  args: readonly string[],
  options: BuildOptions,
): Invocation & { runtime: HipRuntime | undefined } {
  const { arch } = options;
  const clang = amdClang(name, options);
  const runtime = options.kernels || options.libc === false ? undefined : requireHipRuntime(arch);
  const libraries = findDeviceLibraries(arch, runtime?.prefix);
  if (!libraries) throw noDeviceLibraries(arch);
  // Clang runs this tool to put kernels into a host program, and would not say which package has it.
  if (runtime) llvmTool(clang, "clang-offload-bundler");

  const isOld = runtime !== undefined && isBeforeHip6(runtime.version);
  const joinsKernels = !runtime && inputsOf(args).length > 1;
  const linksDeviceCode = joinsKernels || recognize(args, options.cwd).hasUnlinkedDeviceCode;
  return {
    clang,
    runtime,
    uses: [...(runtime ? [`HIP ${runtime.version} in ${runtime.prefix}`] : []), libraries.folder],
    defaults: [
      `--offload-arch=${arch}`,
      "-no-hip-rt",
      ...codeObjectFlags(options, libraries, isOld),
      ...libraryFlags(clang, libraries),
      ...(isOld ? NO_DEVICE_QUEUE : []),
      ...(runtime ? [] : ONLY_DEVICE_CODE),
      ...(linksDeviceCode ? ["-fgpu-rdc", "--hip-link"] : []),
    ],
    args,
    libraries: runtime ? linkFlags(runtime) : [],
  };
}

/** HIP's headers before release 7 read the wave size from a macro that clang 22 no longer defines. */
function waveSizeMacro(release: number, { arch, waveSize }: BuildOptions): string[] {
  return release < 22 ? [] : [`-D__AMDGCN_WAVEFRONT_SIZE=${waveSize ?? (/^gfx1\d/.test(arch) ? 32 : 64)}`];
}

export const hip: Frontend = (args, options) => {
  // Like hipcc, this takes every C++ file for HIP.
  const invocation = onHip("HIP", readAsHip(args, ["c++", "cuda"]), options);
  const { prefix, version } = requireHipHeaders(invocation.runtime?.prefix);
  return {
    ...invocation,
    uses: [...invocation.uses, `HIP ${version}'s headers`],
    defaults: [
      ...invocation.defaults,
      `--rocm-path=${prefix}`,
      `--hip-version=${version}.0`,
      "-D__HIP_PLATFORM_AMD__",
      // Clang would search these after the system's own, which may have another release's.
      ...(prefix === "/usr" ? [] : ["-isystem", join(prefix, "include")]),
      ...(isBeforeHip6(version) ? ["-include", shippedPath("hip/fence.h")] : []),
      ...waveSizeMacro(invocation.clang.release, options),
      // Kernels that are written for hipRTC include nothing.
      ...(invocation.runtime ? [] : ["-include", "hip/hip_runtime.h"]),
    ],
  };
};
