import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { clangFor } from "./choose.ts";
import { type Clang, llvmTool } from "./clang.ts";
import { ToolchainError } from "./errors.ts";
import { type Flags, flagsFor, type TargetOptions } from "./flags.ts";
import { buildLibc } from "./libc.ts";
import type { SourceOptions } from "./source.ts";
import { tripleOf } from "./target.ts";
import { runTool } from "./tools.ts";

export interface CompileOptions extends TargetOptions, SourceOptions {
  /** The default is `clangFor(arch)`. */
  readonly clang?: Clang | undefined;
  /** `false` leaves out LLVM's libc and its start-up code, for bare kernels. */
  readonly libc?: boolean | undefined;
  readonly cwd?: string | undefined;
  /** Variables for clang, added to this process's. */
  readonly env?: Readonly<Record<string, string>> | undefined;
  /** `inherit` connects clang to this process's streams, instead of collecting its messages. */
  readonly stdio?: "inherit" | undefined;
}

const STOPS_BEFORE_LINKING = /^(-[cSEM]|-MM|-fsyntax-only|--version|--help|-print-.*|-dump.*)$/;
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

type Driver = (...args: string[]) => Promise<string>;

async function compileThenLink(args: readonly string[], flags: Flags, driver: Driver): Promise<string> {
  const isSource = (arg: string, index: number) =>
    !arg.startsWith("-") &&
    (isSourceFile(arg) || PREPROCESSED_OR_IR.test(arg)) &&
    !TAKES_A_FILE.test(args[index - 1] ?? "");
  // Each step gets all of the flags, and ignores those meant for the other.
  const shared = ["-Qunused-arguments", ...flags.target];
  const rest = args.filter((arg, index) => !isSource(arg, index));
  const scratch = await mkdtemp(join(tmpdir(), "gpu-cc-"));
  try {
    const messages: string[] = [];
    const linked = [...args];
    for (const [index, arg] of args.entries()) {
      if (!isSource(arg, index)) continue;
      const object = join(scratch, `${index}.o`);
      messages.push(await driver(...shared, ...flags.compile, ...rest, "-c", arg, "-o", object));
      linked.splice(linked.indexOf(arg), 1, "-x", "none", object);
    }
    const compile = flags.compile.filter((flag) => flag !== "-flto");
    messages.push(
      await driver(...shared, ...compile, ...linked.filter((arg) => arg !== "-flto"), ...flags.link),
    );
    return messages.filter(Boolean).join("\n");
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/**
 * Runs clang for a GPU, after building the libc if need be. `args` are clang's own, such as
 * `["hello.c", "-o", "hello"]`, and win over the defaults (`-O2`). Returns clang's warnings.
 */
export async function compile(args: readonly string[], options: CompileOptions): Promise<string> {
  checkCall(args, options);
  const { arch, clang = clangFor(arch), cwd, env, signal, stdio } = options;
  // This reports a bad target before minutes go into building a libc.
  let flags = flagsFor(clang.release, options, undefined);
  if (options.libc !== false) {
    flags = flagsFor(clang.release, options, await buildLibc(clang, tripleOf(arch), options));
  }
  // Inlined into the libc's _start, which has no debug information, main would lose its own.
  if (args.some((arg) => /^-g(?!0)/.test(arg)))
    flags.compile.push("-mllvm", "-force-attribute=main:noinline");
  const driver: Driver = (...all) => runTool(llvmTool(clang, "clang"), all, { cwd, env, signal, stdio });

  if (args.some((arg) => STOPS_BEFORE_LINKING.test(arg))) {
    // With link-time optimization, "assembly" would be LLVM's IR.
    const wanted = args.includes("-S") ? flags.compile.filter((flag) => flag !== "-flto") : flags.compile;
    return driver(...flags.target, ...wanted, ...args);
  }
  if (flags.linksSeparately) return compileThenLink(args, flags, driver);
  const quietly = (list: string[]) => ["--start-no-unused-arguments", ...list, "--end-no-unused-arguments"];
  return driver(...quietly([...flags.target, ...flags.compile]), ...args, ...quietly(flags.link));
}
