import { existsSync } from "node:fs";
import { type FileHandle, mkdir, open, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { ToolchainError } from "./errors.ts";
import type { TaskOptions } from "./progress.ts";
import { runTool } from "./tools.ts";

/** A path under `$GPU_CACHE_DIR`, or else `$XDG_CACHE_HOME/gpu`, or else `~/.cache/gpu`. Creates nothing. */
export function cacheFolder(...parts: string[]): string {
  const { GPU_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return resolve(GPU_CACHE_DIR || join(XDG_CACHE_HOME || join(homeFolder(), ".cache"), "gpu"), ...parts);
}

function noCacheError(problem: string, cause: unknown): ToolchainError {
  return new ToolchainError("NO_CACHE", `${problem}. Set GPU_CACHE_DIR to a folder that you can write.`, {
    cause,
  });
}

function homeFolder(): string {
  try {
    return homedir();
  } catch (cause) {
    throw noCacheError("This user has no home folder to keep the cache in", cause);
  }
}

async function openLock(folder: string): Promise<FileHandle> {
  try {
    await mkdir(dirname(folder), { recursive: true });
    return await open(`${folder}.lock`, "a");
  } catch (cause) {
    throw noCacheError(`The cache cannot be written (${(cause as Error).message})`, cause);
  }
}

/** Runs `work` while no other caller, in any process, works on `folder`. A killed holder frees the lock. */
export async function withLock<T>(folder: string, options: TaskOptions, work: () => Promise<T>): Promise<T> {
  const file = await openLock(folder);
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
 * Makes `folder` unless it is there and whole. `make` works in an empty scratch folder and returns the path, inside
 * it, of the result. That is moved into place whole, so nobody ever sees half of one.
 */
export async function cached(
  folder: string,
  options: TaskOptions,
  make: (scratch: string) => Promise<string>,
  isWhole: (folder: string) => boolean = existsSync,
): Promise<string> {
  if (isWhole(folder)) return folder;
  return withLock(folder, options, async () => {
    if (isWhole(folder)) return folder;
    const scratch = `${folder}.partial`;
    await rm(scratch, { recursive: true, force: true });
    await mkdir(scratch);
    try {
      const result = await make(scratch);
      await rm(folder, { recursive: true, force: true });
      await rename(result, folder);
      return folder;
    } finally {
      await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
    }
  });
}
