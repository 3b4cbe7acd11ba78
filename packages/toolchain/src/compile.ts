import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { clangFor } from "./choose.ts";
import type { Clang } from "./clang.ts";
import { ToolchainError } from "./errors.ts";
import { type Flags, flagsFor, type TargetOptions } from "./flags.ts";
import { buildLibc, type Libc, type LibcOptions, outdatedNotice } from "./libc.ts";
import { buildLibcxx, findLibcxxArchive } from "./libcxx.ts";
import { type Driver, holdingMessages, quietly, releaseMessages } from "./messages.ts";
import { adviceFor, needsLibcxx } from "./missing.ts";
import { tripleOf } from "./target.ts";

export interface CompileOptions extends TargetOptions, LibcOptions {
  /** The default is `clangFor(arch)`. */
  readonly clang?: Clang | undefined;
  /** `false` leaves out LLVM's libc and its start-up code, for bare kernels. */
  readonly libc?: boolean | undefined;
  readonly cwd?: string | undefined;
  /** Variables for clang, added to this process's. */
  readonly env?: Readonly<Record<string, string>> | undefined;
  /** `inherit` connects clang to this process's streams, instead of collecting its messages. */
  readonly stdio?: "inherit" | undefined;
  /** With `inherit`, this takes clang's messages once it has ended. The default writes them to stderr. */
  readonly onMessages?: ((text: string) => void) | undefined;
  /** Hears that the libc is outdated, and what rebuilding it brings. */
  readonly onNotice?: ((message: string) => void) | undefined;
}

const STOPS_BEFORE_LINKING = /^(-[cSEM]|-MM|-fsyntax-only|--version|--help|-print-.*|-dump.*)$/;
const BACK_END_FAILURE = /Illegal instruction detected|LLVM ERROR|PLEASE submit a bug report/;
const TAKES_A_FILE = /^-(o|include|imacros|M[FTQ]|X\w+)$/;
const PREPROCESSED_OR_IR = /\.(ii?|ll)$/;

/** Whether clang takes a file of this name for C or C++. */
export function isSourceFile(path: string): boolean {
  return /.\.(c|cc|cp|cpp|cxx|c\+\+|C|CC|CPP|CXX|C\+\+)$/s.test(path);
}

export function stopsBeforeLinking(args: readonly string[]): boolean {
  return args.some((arg) => STOPS_BEFORE_LINKING.test(arg));
}

export function checkCall(args: unknown, options: unknown): void {
  const refuse = (message: string) => new ToolchainError("BAD_ARGUMENT", message);
  if (!Array.isArray(args) || !args.every((arg) => typeof arg === "string"))
    throw refuse(
      'compile takes clang\'s arguments as a list of strings, such as ["hello.c", "-o", "hello"].',
    );
  if (typeof Object(options).arch !== "string")
    throw refuse('compile needs the GPU to compile for, as in compile(args, { arch: "gfx1030" }).');
}

async function compileThenLink(args: readonly string[], flags: Flags, driver: Driver): Promise<void> {
  const isSource = (arg: string, index: number) =>
    !arg.startsWith("-") &&
    (isSourceFile(arg) || PREPROCESSED_OR_IR.test(arg)) &&
    !TAKES_A_FILE.test(args[index - 1] ?? "");
  // Each step gets all of the flags, and ignores those meant for the other.
  const shared = ["-Qunused-arguments", ...flags.target];
  const rest = args.filter((arg, index) => !isSource(arg, index));
  const scratch = await mkdtemp(join(tmpdir(), "gpu-cc-"));
  try {
    const linked = [...args];
    for (const [index, arg] of args.entries()) {
      if (!isSource(arg, index)) continue;
      const object = join(scratch, `${index}.o`);
      await driver(...shared, ...flags.compile, ...rest, "-c", arg, "-o", object);
      linked.splice(linked.indexOf(arg), 1, "-x", "none", object);
    }
    const compile = flags.compile.filter((flag) => flag !== "-flto");
    await driver(...shared, ...compile, ...linked.filter((arg) => arg !== "-flto"), ...flags.link);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

const asksForDebugInformation = (args: readonly string[]) => args.some((arg) => /^-g(?!0)/.test(arg));

/** The flags for one call of clang, some of which depend on the caller's own. */
function flagsForCall(args: readonly string[], clang: Clang, options: TargetOptions, libc?: Libc): Flags {
  const flags = flagsFor(clang.release, options, libc);
  // Inlined into the libc's _start, which has no debug information, main would lose its own.
  if (asksForDebugInformation(args)) flags.compile.push("-mllvm", "-force-attribute=main:noinline");
  return flags;
}

/**
 * The link generates the libc's code too, and at -O0 AMD's back end miscompiles very large functions. These flags give
 * -O0 to the front end alone, which marks the program's own functions as not to be optimized.
 */
function flagsToOptimizeLibc(args: readonly string[], { release }: Clang, arch: string): string[] {
  const isUnoptimized = args.findLast((arg) => arg.startsWith("-O")) === "-O0";
  // NVIDIA's debugger needs the whole program to go through ptxas at -O0.
  const isForCudaDebugger = asksForDebugInformation(args) && tripleOf(arch) === "nvptx64-nvidia-cuda";
  if (!isUnoptimized || isForCudaDebugger || stopsBeforeLinking(args)) return [];
  // Below -O2, release 19 does not see that _start calls a `main(void)`, and turns its shared memory into traps.
  return [release === 19 ? "-O2" : "-O1", "-Xclang", "-O0"];
}

function runSteps(args: readonly string[], flags: Flags, driver: Driver): Promise<unknown> {
  if (stopsBeforeLinking(args)) {
    // With link-time optimization, "assembly" would be LLVM's IR.
    const wanted = args.includes("-S") ? flags.compile.filter((flag) => flag !== "-flto") : flags.compile;
    return driver(...flags.target, ...wanted, ...args);
  }
  if (flags.linksSeparately) return compileThenLink(args, flags, driver);
  return driver(...quietly([...flags.target, ...flags.compile]), ...args, ...quietly(flags.link));
}

/**
 * Runs clang for a GPU, after building the libc and the C++ library if need be. `args` are clang's own, such as
 * `["hello.c", "-o", "hello"]`, and win over the defaults (`-O2`). Returns clang's warnings.
 */
export async function compile(args: readonly string[], options: CompileOptions): Promise<string> {
  checkCall(args, options);
  const { arch, clang = clangFor(arch) } = options;
  // This reports a bad target before minutes go into building a libc.
  flagsFor(clang.release, options, undefined);
  const libc = options.libc === false ? undefined : await buildLibc(clang, tripleOf(arch), options);

  const attempt = (moreFlags: readonly string[]) => {
    const flags = flagsForCall(args, clang, options, libc);
    flags.link.push(...moreFlags);
    return holdingMessages(clang, options, (driver) => runSteps(args, flags, driver));
  };
  const forLibc = libc ? flagsToOptimizeLibc(args, clang, arch) : [];
  let outcome = await attempt(forLibc);
  if (outcome.failure && libc?.cxx && !findLibcxxArchive(libc.cxx) && needsLibcxx(outcome.messages)) {
    const { include, cxx } = libc;
    await buildLibcxx(clang, tripleOf(arch), { include, cxx }, options).catch((failure: unknown) => {
      if (!(failure instanceof ToolchainError && failure.code === "TOOL_FAILED")) throw failure;
      // With `inherit`, a caller takes it that a tool which failed has shown why.
      releaseMessages({ messages: failure.message, failure }, [], options);
    });
    outcome = await attempt(forLibc);
  }
  // LLVM sees few links that mix optimized functions with others, and can fail on one that it manages wholly at -O0.
  if (outcome.failure && forLibc.length > 0 && BACK_END_FAILURE.test(outcome.messages))
    outcome = await attempt([]);
  const advice = outcome.failure && libc ? await adviceFor(outcome.messages, clang, libc) : [];
  try {
    return releaseMessages(outcome, advice, options);
  } finally {
    if (libc?.isOutdated && (outcome.failure || !stopsBeforeLinking(args)))
      options.onNotice?.(outdatedNotice(clang));
  }
}
