/** Runs clang with its messages held back, so that a failure can be tried again or explained before anyone sees it. */

import type { StdioOptions } from "node:child_process";
import { type Clang, llvmTool } from "./clang.ts";
import { ToolchainError } from "./errors.ts";
import { runTool, type ToolOptions } from "./tools.ts";

interface MessageOptions extends Pick<ToolOptions, "cwd" | "env" | "signal"> {
  readonly stdio?: "inherit" | undefined;
  readonly onMessages?: ((text: string) => void) | undefined;
}

/** Runs clang once. */
export type Driver = (...args: string[]) => Promise<string>;

export interface Outcome {
  readonly messages: string;
  readonly failure?: ToolchainError;
}

/** Keeps clang from warning of flags that only some of its steps use. */
export function quietly(flags: readonly string[]): string[] {
  return ["--start-no-unused-arguments", ...flags, "--end-no-unused-arguments"];
}

/** Collects what clang says in all the calls that `steps` makes. */
export async function holdingMessages(
  clang: Clang,
  options: MessageOptions,
  steps: (driver: Driver) => Promise<unknown>,
): Promise<Outcome> {
  const { cwd, env, signal } = options;
  const inherits = options.stdio === "inherit";
  const stdio: StdioOptions | undefined = inherits ? ["inherit", "inherit", "pipe"] : undefined;
  const colors =
    inherits && process.stderr.isTTY && process.stderr.hasColors() ? ["-fcolor-diagnostics"] : [];
  const lines: string[] = [];
  const onLine = (line: string) => lines.push(line);
  try {
    await steps((...all) =>
      runTool(llvmTool(clang, "clang"), [...colors, ...all], { cwd, env, signal, stdio, onLine }),
    );
    return { messages: lines.join("\n") };
  } catch (error) {
    if (!(error instanceof ToolchainError && error.code === "TOOL_FAILED")) throw error;
    return { messages: lines.join("\n"), failure: error };
  }
}

/** Shows the messages, or else returns them. It throws the failure, if there was one. */
export function releaseMessages(
  { messages, failure }: Outcome,
  advice: readonly string[],
  options: MessageOptions,
): string {
  const { onMessages = (text) => process.stderr.write(text) } = options;
  if (options.stdio === "inherit" && messages) onMessages(`${[messages, ...advice].join("\n")}\n`);
  if (failure) throw new ToolchainError("TOOL_FAILED", [failure.message, ...advice].join("\n"));
  return options.stdio === "inherit" ? "" : messages;
}
