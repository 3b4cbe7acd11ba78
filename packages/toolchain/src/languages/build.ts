// Compiles any language: chooses the front end, and runs what it plans.
import { stripVTControlCharacters } from "node:util";
import { clangFor } from "../choose.ts";
import { llvmTool } from "../clang.ts";
import { checkCall, compile as compileForLibc, stopsBeforeLinking } from "../compile.ts";
import { ToolchainError } from "../errors.ts";
import { boundsCheckFlags } from "../instrument.ts";
import { shippedPath } from "../share.ts";
import { runTool } from "../tools.ts";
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

const quietly = (flags: readonly string[]) => [
  "--start-no-unused-arguments",
  ...flags,
  "--end-no-unused-arguments",
];

function checkFlags({ checkBounds, arch, clang }: BuildOptions, chosen = clang): string[] {
  return checkBounds ? boundsCheckFlags((chosen ?? clangFor(arch)).release, arch) : [];
}

async function invoke(invocation: Invocation, options: BuildOptions): Promise<string> {
  const { clang, defaults, args, libraries, explain } = invocation;
  const { cwd, env, signal } = options;
  const isLive = options.stdio === "inherit";
  // Clang's messages pass through this process so that they can be explained, which hides the terminal from it.
  const colours = isLive && process.stderr.isTTY && process.stderr.hasColors() ? ["-fcolor-diagnostics"] : [];
  const all = [
    ...quietly([...colours, ...checkFlags(options, clang), ...defaults]),
    ...args,
    ...(stopsBeforeLinking(args) ? [] : quietly(libraries)),
  ];
  const lines: string[] = [];
  const show = (line: string) => isLive && process.stderr.write(`${line}\n`);
  const onLine = (line: string) => {
    lines.push(line);
    show(line);
  };
  try {
    const stdio = isLive ? (["inherit", "inherit", "pipe"] as const) : undefined;
    return await runTool(llvmTool(clang, "clang"), all, {
      cwd,
      env,
      signal,
      onLine,
      stdio: stdio && [...stdio],
    });
  } catch (error) {
    const advice = error instanceof ToolchainError && explain?.(stripVTControlCharacters(lines.join("\n")));
    if (!advice) throw error;
    show(`note: ${advice}`);
    throw new ToolchainError(error.code, `${error.message}\nnote: ${advice}`);
  }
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
