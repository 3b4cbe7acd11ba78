// Tells from a compiler's arguments what kind of program they build.
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { type Input, inputsOf } from "./inputs.ts";
import type { Language } from "./language.ts";

/** What a compiler's arguments say of the program that they build. */
export interface Recognized {
  /** C++ counts as `c`, since the two are built alike. */
  readonly language: Language;
  /** The GPU that `--offload-arch` names, or that an object among the inputs was compiled for. */
  readonly arch?: string | undefined;
  /** Whether those objects hold device code that has yet to be linked, as `-fgpu-rdc` leaves it. */
  readonly hasUnlinkedDeviceCode: boolean;
}

const OPENMP_FLAG = /^-fopenmp(=libomp)?$/;
const OBJECT = /\.(o|a)$/;
/** Where a HIP bundle and an OpenMP offload section name their GPU. */
const ARCH_IN_OBJECT = /(?:hip(?:v4)?-amdgcn-amd-amdhsa-+|\0arch\0)(gfx[\w-]+(?::\w+[+-])*)/;

/** Text that the compiler leaves in the objects of each language. CUDA's have HIP's too. */
const MARKS = [
  ["cuda", "CUDA source, compiled as HIP"],
  ["hip", "__hipRegisterFatBinary"],
  ["openmp", "__tgt_target_kernel"],
] as const;

function readObjects(inputs: readonly Input[], cwd: string): Buffer[] {
  return inputs
    .filter(({ path }) => OBJECT.test(path))
    .map(({ path }) => resolve(cwd, path))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())
    .map((path) => readFileSync(path));
}

function languageOfSources(args: readonly string[], inputs: readonly Input[]): Language | undefined {
  const languages = new Set(inputs.flatMap(({ language }) => language ?? []));
  if (languages.has("cuda")) return "cuda";
  if (languages.has("hip")) return "hip";
  if (args.some((arg) => OPENMP_FLAG.test(arg))) return "openmp";
  return languages.has("opencl") && languages.size === 1 ? "opencl" : undefined;
}

/** Looks at the sources and flags among clang's arguments, and into the objects and archives that they name. */
export function recognize(args: readonly string[], cwd = "."): Recognized {
  const inputs = inputsOf(args);
  const objects = readObjects(inputs, cwd);
  const holding = (text: string) => objects.find((object) => object.includes(text));
  const [linked, mark] = MARKS.find(([, text]) => holding(text)) ?? [];
  const named = args.map((arg) => /^--offload-arch=([^,]+)/.exec(arg)?.[1]).find(Boolean);
  return {
    language: languageOfSources(args, inputs) ?? linked ?? "c",
    arch: named ?? (mark && ARCH_IN_OBJECT.exec(holding(mark)?.toString("latin1") ?? "")?.[1]),
    hasUnlinkedDeviceCode: holding("__CLANG_OFFLOAD_BUNDLE__hip") !== undefined,
  };
}
