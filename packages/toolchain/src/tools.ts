import { type StdioOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, statSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { ToolchainError } from "./errors.ts";

const LINES_IN_MESSAGE = 40;

/** The Debian packages of the programs whose package has another name. */
const DEBIAN_PACKAGES: Readonly<Record<string, string>> = { flock: "util-linux", ninja: "ninja-build" };

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Every executable called `name` on the PATH, in order. */
export function whereIs(name: string): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name)).filter(isExecutable);
}

export function missingTool(name: string, debianPackage = DEBIAN_PACKAGES[name] ?? name): ToolchainError {
  return new ToolchainError(
    "NO_TOOL",
    `${name} is not installed. On Debian: apt-get install ${debianPackage}`,
  );
}

export interface ToolOptions {
  readonly cwd?: string | undefined;
  /** These variables are added to this process's environment. */
  readonly env?: Readonly<Record<string, string>> | undefined;
  readonly stdio?: StdioOptions | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onLine?: ((line: string) => void) | undefined;
}

/** Runs a program and returns what it printed on both streams. A failure quotes the end of that. */
export async function runTool(
  command: string,
  args: readonly string[],
  options: ToolOptions = {},
): Promise<string> {
  const { cwd, env, signal, onLine, stdio = ["ignore", "pipe", "pipe"] } = options;
  const child = spawn(command, args, { cwd, env: { ...process.env, ...env }, signal, stdio });
  const lines: string[] = [];
  for (const input of [child.stdout, child.stderr]) {
    if (!input) continue;
    createInterface({ input }).on("line", (line) => {
      lines.push(line);
      onLine?.(line);
    });
  }
  try {
    await once(child, "close");
  } catch (error) {
    // The caller removes the tool's files next, so the tool must have stopped writing them.
    if (child.pid !== undefined && child.exitCode === null && child.signalCode === null)
      await once(child, "exit");
    throw (error as NodeJS.ErrnoException).code === "ENOENT" ? missingTool(basename(command)) : error;
  }
  if (child.exitCode === 0) return lines.join("\n");
  const summary = `${basename(command)} failed with ${child.signalCode ?? `status ${child.exitCode}`}`;
  throw new ToolchainError("TOOL_FAILED", [summary, ...lines.slice(-LINES_IN_MESSAGE)].join("\n"));
}
