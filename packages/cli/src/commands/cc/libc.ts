import { createInterface } from "node:readline/promises";
import { buildLibc, type Clang, findLibc, type Triple } from "@gpu/toolchain";
import type { BuildFlags } from "../../flags/build.ts";
import { stderr } from "../../output/streams.ts";
import { UsageError } from "../../report.ts";
import { abortOnSignals } from "../../signals.ts";
import { BuildDisplay } from "./display.ts";

async function agrees(question: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  stderr.write(`${question} [Y/n] `);
  // An input that ends gives no line, which is a no.
  const { value: answer = "n" } = await terminal[Symbol.asyncIterator]().next();
  terminal.close();
  return /^(y|yes|)$/i.test(answer.trim());
}

/** Builds the libc if it is missing and the user agrees, or if it is outdated and `--update-libc` was given. */
export async function ensureLibc(clang: Clang, triple: Triple, flags: BuildFlags): Promise<void> {
  const { source, updateLibc } = flags;
  const libc = findLibc(clang, triple);
  if (libc && !(libc.isOutdated && updateLibc)) return;
  const missing = `LLVM ${clang.version}'s libc for ${triple} is not built yet, which takes a few minutes once`;
  if (!flags.buildLibc && !(await agrees(`${missing}. Build it now?`))) {
    throw new UsageError(`${missing}; add --build-libc to build it`);
  }
  using display = new BuildDisplay();
  await buildLibc(clang, triple, { source, updateLibc, signal: abortOnSignals(), ...display.listeners });
}
