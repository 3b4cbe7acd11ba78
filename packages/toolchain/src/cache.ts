import { existsSync } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { ToolchainError } from "./errors.ts";
import type { TaskOptions } from "./progress.ts";
import { runTool } from "./tools.ts";

/** A path under `$GPU_CACHE_DIR`, or else `$XDG_CACHE_HOME/gpu`, or else `~/.cache/gpu`. Creates nothing. */
export function cacheFolder(...parts: string[]): string {
  const { GPU_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return resolve(GPU_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "gpu"), ...parts);
}

/** Runs `work` while no other caller, in any process, works on `folder`. A killed holder frees the lock. */
export async function withLock<T>(folder: string, options: TaskOptions, work: () => Promise<T>): Promise<T> {
  await mkdir(dirname(folder), { recursive: true });
  const file = await open(`${folder}.lock`, "a");
  // Node has no flock(2). The lock belongs to the open file, so it outlives the child that takes it.
  const flock = (...flags: string[]) =>
    runTool("flock", [...flags, "3"], { stdio: ["ignore", "pipe", "pipe", file.fd], signal: options.signal });
  try {
    await flock("-n").catch((error: unknown) => {
      if (!(error instanceof ToolchainError && error.code === "TOOL_FAILED")) throw error;
      options.onProgress?.({ step: `Waiting for another build of ${folder}` });
      return flock();
    });
    return await work();
  } finally {
    await file.close();
  }
}

/**
 * Makes `folder` unless it exists. `make` works in an empty scratch folder and returns the path, inside
 * it, of the result. That is moved into place whole, so nobody ever sees half of one.
 */
export async function cached(
  folder: string,
  options: TaskOptions,
  make: (scratch: string) => Promise<string>,
): Promise<string> {
  if (existsSync(folder)) return folder;
  return withLock(folder, options, async () => {
    if (existsSync(folder)) return folder;
    const scratch = `${folder}.partial`;
    await rm(scratch, { recursive: true, force: true });
    await mkdir(scratch);
    try {
      await rename(await make(scratch), folder);
      return folder;
    } finally {
      await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
    }
  });
}
