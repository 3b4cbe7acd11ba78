import { createInterface } from "node:readline/promises";
import { openDevice } from "@gpu/loader";
import {
  buildLibc,
  type Clang,
  type CompileOptions,
  clangFor,
  compile,
  findLibc,
  ToolchainError,
  type Triple,
  tripleOf,
} from "@gpu/toolchain";
import type { BuildFlags } from "../../flags/build.ts";
import { StatusLine } from "../../output/status-line.ts";
import { stderr } from "../../output/streams.ts";
import { report, UsageError } from "../../report.ts";
import { abortOnSignals } from "../../signals.ts";

/** Clang itself gives this status for a program that does not compile. */
const COMPILE_ERROR_STATUS = 1;

async function targetOf(device: string | undefined): Promise<string> {
  using opened = await openDevice({ device });
  return opened.info.target;
}

async function agrees(question: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  stderr.write(`${question} [Y/n] `);
  // An input that ends gives no line, which is a no.
  const { value: answer = "n" } = await terminal[Symbol.asyncIterator]().next();
  terminal.close();
  return /^(y|yes|)$/i.test(answer.trim());
}

async function offerLibc(clang: Clang, triple: Triple, flags: BuildFlags): Promise<void> {
  const missing = `LLVM ${clang.version}'s libc for ${triple} is not built yet, which takes a few minutes once`;
  if (!flags.buildLibc && !(await agrees(`${missing}. Build it now?`))) {
    throw new UsageError(`${missing}; add --build-libc to build it`);
  }
  using status = new StatusLine();
  let current: string | undefined;
  await buildLibc(clang, triple, {
    source: flags.source,
    signal: abortOnSignals(),
    onProgress({ step, count }) {
      if (status.isLive) status.show(count ? `${step}: ${count.done} of ${count.total}` : step);
      else if (step !== current) report(step);
      current = step;
    },
  });
}

/** Chooses the GPU and the clang, and sees that the libc is there. `device` is as for `--device`. */
export async function prepare(flags: BuildFlags, device?: string): Promise<CompileOptions> {
  const arch = flags.arch ?? (await targetOf(device));
  const clang = clangFor(arch, flags.release);
  if (flags.libc !== false && !findLibc(clang, tripleOf(arch))) await offerLibc(clang, tripleOf(arch), flags);
  return { ...flags, arch, clang };
}

/** Runs clang on this process's streams, and returns the exit status. */
export async function runClang(args: readonly string[], options: CompileOptions): Promise<number> {
  try {
    await compile(args, { ...options, stdio: "inherit", signal: abortOnSignals() });
    return 0;
  } catch (error) {
    // Clang has said what is wrong.
    if (error instanceof ToolchainError && error.code === "TOOL_FAILED") return COMPILE_ERROR_STATUS;
    throw error;
  }
}
