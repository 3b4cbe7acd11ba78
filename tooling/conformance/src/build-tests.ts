/** Compiles test programs as a user would, with `compile`. */

import { join } from "node:path";
import type { Test } from "@gpu/testing";
import { type Clang, type CompileOptions, compile, ToolchainError } from "@gpu/toolchain";

export interface TestSource {
  readonly name: string;
  /** Where clang runs. */
  readonly folder: string;
  readonly clangArgs: readonly string[];
  readonly run?: Pick<Test, "args" | "cwd" | "flags">;
}

export interface BuildOptions extends CompileOptions {
  readonly clang: Clang;
  /** The folder for the executables. */
  readonly output: string;
  /** Such as `-O1`. */
  readonly optimization: string;
}

/** A program that does not build becomes a test that fails with clang's errors. */
export async function buildTests(sources: readonly TestSource[], options: BuildOptions): Promise<Test[]> {
  const tests: Test[] = [];
  for (const { name, folder, clangArgs, run } of sources) {
    const count = { done: tests.length, total: sources.length };
    options.onProgress?.({ step: `Building ${sources.length} programs`, count });
    const image = join(options.output, name.replaceAll("/", "."));
    try {
      await compile([options.optimization, "-w", ...clangArgs, "-o", image], { ...options, cwd: folder });
      tests.push({ name, image, ...run });
    } catch (error) {
      if (!(error instanceof ToolchainError && error.code === "TOOL_FAILED")) throw error;
      const errors = error.message.split("\n").filter((line) => /error:/i.test(line));
      tests.push({ name, image, problem: errors.slice(0, 3).join("\n") || error.message });
    }
  }
  return tests;
}
