// OpenCL C, which is only kernels.

import type { Clang } from "../clang.ts";
import { shippedPath } from "../share.ts";
import { amdClang, codeObjectFlags, type Frontend, libraryFlags } from "./frontend.ts";
import { type DeviceLibraries, findDeviceLibraries, noDeviceLibraries } from "./rocm.ts";

function printfFlags({ release }: Clang, { isRecent }: DeviceLibraries): string[] {
  if (isRecent) return ["-include", shippedPath("opencl/printf.h")];
  // Older libraries have a printf that does nothing, so they are linked once clang has replaced every call of it.
  // Only link-time optimization can then inline them, and later releases put off the replacing until that.
  return ["-Xclang", "-mlink-builtin-bitcode-postopt", ...(release === 19 ? ["-flto"] : [])];
}

export const opencl: Frontend = (args, options) => {
  const { arch } = options;
  const clang = amdClang("OpenCL", options);
  // A kernel that calls no built-in function links without these.
  const libraries = findDeviceLibraries(arch);
  return {
    clang,
    uses: libraries ? [libraries.folder] : [],
    defaults: [
      "--target=amdgcn-amd-amdhsa",
      `-mcpu=${arch}`,
      ...codeObjectFlags(options, libraries),
      ...(libraries ? [...printfFlags(clang, libraries), ...libraryFlags(clang, libraries)] : ["-nogpulib"]),
    ],
    args,
    libraries: [],
    explain: (output) =>
      !libraries && /undefined.* symbol/.test(output) ? noDeviceLibraries(arch).message : undefined,
  };
};
