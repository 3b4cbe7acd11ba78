// Translates the flags that CUDA projects give to nvcc into clang's.
import { ToolchainError } from "../errors.ts";

/** nvcc's own default since CUDA 13. */
const DEFAULT_CAPABILITY = 75;

const CUDA_LIBRARY =
  /^-l(cu(da$|blas|dnn|fft|rand|solver|sparse|tensor)|nccl|npp|nv(rtc|jpeg|ToolsExt|idia-ml))/;

/** The flags are listed without their dashes, since nvcc takes most with one or two. */
const SWITCHES: readonly (readonly [RegExp, ...string[]])[] = [
  [/^(G|device-debug|lineinfo|generate-line-info)$/, "-g"],
  [/^use_fast_math$/, "-fgpu-approx-transcendentals", "-fgpu-flush-denormals-to-zero"],
  [/^(dc|device-c)$/, "-fgpu-rdc", "-c"],
  [/^(expt-.*|extended-lambda|forward-unknown-to-host-compiler|Wno-deprecated-gpu-targets|m64|restrict)$/],
  [/^(lcudart(_static)?|lcudadevrt)$/],
];

const NAMES_A_GPU = /^(arch|gpu-architecture|gencode|generate-code)$/;

const WITH_VALUE: readonly (readonly [RegExp, (value: string) => string[]])[] = [
  [/^(Xcompiler|compiler-options)$/, (flags) => flags.split(/[\s,]+/).filter(Boolean)],
  [/^(rdc|relocatable-device-code)$/, (value) => (value === "true" ? ["-fgpu-rdc"] : [])],
  [/^fmad$/, (value) => (value === "false" ? ["-ffp-contract=off"] : [])],
  [/^ftz$/, (value) => (value === "true" ? ["-fgpu-flush-denormals-to-zero"] : [])],
  [/^x$/, (language) => ["-x", language === "cu" ? "cuda" : language]],
  [/^std$/, (standard) => [`-std=${standard}`]],
  [NAMES_A_GPU, () => []],
  [
    /^(code|gpu-code|Xptxas|ptxas-options|Xcudafe|ccbin|compiler-bindir|maxrregcount|cudart|prec-div|prec-sqrt|diag-suppress)$/,
    () => [],
  ],
];

/** Returns clang's arguments, and the highest compute capability that the flags ask for, such as 75 for `sm_75`. */
export function fromNvcc(words: readonly string[]): { args: string[]; capability: number } {
  const args: string[] = [];
  const capabilities: number[] = [];
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (CUDA_LIBRARY.test(word))
      throw new ToolchainError(
        "BAD_ARGUMENT",
        `${word} is one of CUDA's libraries, which run only on NVIDIA's GPUs.`,
      );
    const [, name = "", attached] = /^--?([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    const [isSwitch, ...replacement] = SWITCHES.find(([names]) => names.test(name)) ?? [];
    const [, translate] = WITH_VALUE.find(([names]) => names.test(name)) ?? [];
    if (!translate) {
      args.push(...(isSwitch ? replacement : [word]));
      continue;
    }
    const value = attached ?? rest.shift() ?? "";
    const capability = NAMES_A_GPU.test(name) && /(?:sm|compute)_(\d+)/.exec(value)?.[1];
    if (capability) capabilities.push(Number(capability));
    args.push(...translate(value));
  }
  return { args, capability: capabilities.length > 0 ? Math.max(...capabilities) : DEFAULT_CAPABILITY };
}
