import { existsSync } from "node:fs";
import { type FileHandle, mkdir, open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { noCacheError, ToolchainError } from "./errors.ts";
import type { TaskOptions } from "./progress.ts";
import { runTool } from "./tools.ts";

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
