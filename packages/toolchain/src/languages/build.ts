// Compiles any language: chooses the front end, and runs what it plans.
import { stripVTControlCharacters } from "node:util";
import { clangFor } from "../choose.ts";
import { checkCall, compile as compileForLibc, stopsBeforeLinking } from "../compile.ts";
import { ToolchainError } from "../errors.ts";
import { boundsCheckFlags } from "../instrument.ts";
import { holdingMessages, quietly, releaseMessages } from "../messages.ts";
import { shippedPath } from "../share.ts";
import { cuda } from "./cuda.ts";
import type { BuildOptions, Frontend, Invocation } from "./frontend.ts";
import { hip } from "./hip.ts";
import { inputsOf } from "./inputs.ts";
import { LANGUAGES, type Language } from "./language.ts";
import { opencl } from "./opencl.ts";
import { openmp } from "./openmp.ts";
import { recognize } from "./recognize.ts";

/** C and C++ have no row, since they are built on LLVM's libc. */
export const FRONTENDS: Readonly<Partial<Record<Language, Frontend>>> = { opencl, hip, cuda, openmp };

function checkFlags({ checkBounds, arch, clang }: BuildOptions, chosen = clang): string[] {
  return checkBounds ? boundsCheckFlags((chosen ?? clangFor(arch)).release, arch) : [];
}

async function invoke(invocation: Invocation, options: BuildOptions): Promise<string> {
  const { clang, defaults, args, libraries, explain } = invocation;
  const before = quietly([...checkFlags(options, clang), ...defaults]);
  const after = stopsBeforeLinking(args) ? [] : quietly(libraries);
  const outcome = await holdingMessages(clang, options, (driver) => driver(...before, ...args, ...after));
  const reason = outcome.failure && explain?.(stripVTControlCharacters(outcome.messages));
  return releaseMessages(outcome, reason ? [`note: ${reason}`] : [], options);
}

/** A `main` for the libc's start-up code to call. It is in the program's language, which `-std` may name. */
function spareMain(args: readonly string[]): string[] {
  const isCxx = inputsOf(args).some(({ language }) => language === "c++");
  return ["-xnone", shippedPath("kernels", isCxx ? "main.cpp" : "main.c")];
}

/**
 * Runs clang for a GPU. `args` are clang's own, such as `["hello.c", "-o", "hello"]`, and win over the defaults (`-O2`).
 * C and C++ become GPU programs, with the libc built first if need be. OpenCL becomes kernels. HIP, CUDA and `-fopenmp`
 * become host programs. Returns clang's warnings.
 */
export async function compile(args: readonly string[], options: BuildOptions): Promise<string> {
  checkCall(args, options);
  const { language = recognize(args, options.cwd).language } = options;
  if (!LANGUAGES.includes(language))
    throw new ToolchainError(
      "BAD_ARGUMENT",
      `${JSON.stringify(language)} is not a language: choose from ${LANGUAGES.join(", ")}.`,
    );
  // There are no device libraries for NVIDIA, where OpenCL C is compiled as any bare kernel is.
  if (language === "opencl" && options.arch.startsWith("sm_"))
    return compileForLibc([...checkFlags(options), ...args], { ...options, libc: false });
  const frontend = FRONTENDS[language];
  if (frontend) return invoke(frontend(args, options), options);
  const needsMain = options.kernels && options.libc !== false && !stopsBeforeLinking(args);
  const checks = options.checkBounds ? quietly(checkFlags(options)) : [];
  return compileForLibc([...checks, ...args, ...(needsMain ? spareMain(args) : [])], options);
}
