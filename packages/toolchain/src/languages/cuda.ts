// CUDA source, compiled as HIP through the headers in share/cuda.
import { ToolchainError } from "../errors.ts";
import { shippedPath } from "../share.ts";
import type { Frontend } from "./frontend.ts";
import { onHip } from "./hip.ts";
import { readAsHip } from "./inputs.ts";
import { fromNvcc } from "./nvcc-flags.ts";

const INLINE_PTX =
  /<inline asm>|invalid (input|output) constraint .* in asm|invalid % escape in inline assembly/;
/** A library's header is missing, or fails to compile where the project names NVIDIA's folder of them. */
const FAILED_HEADER = /(?<=error: ')[^']+(?=' file not found)|(?<=\/include\/)[^:\s]+(?=:\d)/g;
const OF_A_LIBRARY =
  /^(cu(blas|dnn|fft|rand|solver|sparse|tensor)|nccl|npp|nv(rtc|jpeg|ml|tx|Tools)|mma\.h|(thrust|cub|cuda|cute|cutlass)\/)/;
const UNCOVERED_NAME =
  /error: (?:use of undeclared identifier|unknown type name|no template named) '((?:cu(?:da)?[A-Z]|CU[a-z]|__|tex\w*D|texture|surf)\w*)'/;

/** nvcc accepts these with a warning at most. */
const LENIENCE = ["-Wno-error=c++11-narrowing", "-Wno-register", "-Wno-pass-failed"];

/** CUDA code reads arrays as wider vectors, and its host half is written for nvcc's default of no optimization. */
const CAUTION = ["-fno-strict-aliasing", "-Xarch_host", "-fwrapv"];

function explain(output: string): string | undefined {
  const why = "CUDA source is compiled for an AMD GPU here";
  if (INLINE_PTX.test(output))
    return `${why}, so inline PTX cannot be compiled. Write it with intrinsics, or give it an alternative under #ifdef __AMDGPU__.`;
  const header = output.match(FAILED_HEADER)?.find((name) => OF_A_LIBRARY.test(name));
  if (header)
    return `${header} belongs to one of CUDA's libraries. ${why}, with the runtime API and none of the libraries.`;
  const name = UNCOVERED_NAME.exec(output)?.[1];
  return (
    name &&
    `${why}, with the common parts of CUDA. ${name} is not among them; docs/reference/languages.md lists what is.`
  );
}

export const cuda: Frontend = (words, options) => {
  if (!/^gfx1\d/.test(options.arch) || options.waveSize === 64) {
    throw new ToolchainError(
      "BAD_TARGET",
      "CUDA source is compiled as HIP, for an AMD GPU with waves of 32 lanes such as gfx1030 or gfx1201. " +
        (options.arch.startsWith("sm_")
          ? `To build it for ${options.arch}, use nvcc.`
          : `${options.arch} would have 64.`),
    );
  }
  const { args, capability } = fromNvcc(words);
  const invocation = onHip("CUDA", readAsHip(args, ["cuda"]), options);
  return {
    ...invocation,
    defaults: [
      ...invocation.defaults,
      "-nogpuinc",
      // Clang offers its wrappers of the C++ library's headers only to a HIP of release 3.6 or later.
      "--hip-version=6.0.0",
      // Ours must come before any folder of NVIDIA's headers that the project names.
      `-I${shippedPath("cuda")}`,
      ...["-include", shippedPath("cuda/__gpu/prelude.h")],
      `-D__CUDA_ARCH_LIST__=${capability * 10}`,
      ...LENIENCE,
      ...CAUTION,
    ],
    explain,
  };
};
