// OpenCL C, which is only kernels.
import { amdClang, codeObjectFlags, type Frontend } from "./frontend.ts";
import { findDeviceLibraries, noDeviceLibraries } from "./rocm.ts";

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
      // A printf becomes calls of the libraries only during optimization, so they are linked after that.
      ...["-Xclang", "-mlink-builtin-bitcode-postopt"],
    ],
    args,
    libraries: [],
    explain: (output) =>
      !libraries && /undefined.* symbol/.test(output) ? noDeviceLibraries(arch).message : undefined,
  };
};
