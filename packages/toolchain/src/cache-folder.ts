/** Where the cache is. This is an entry point of its own, so that a run can find the cache without loading the toolchain. */

import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { noCacheError } from "./errors.ts";

/** A path under `$GPU_CACHE_DIR`, or else `$XDG_CACHE_HOME/gpu`, or else `~/.cache/gpu`. Creates nothing. */
export function cacheFolder(...parts: string[]): string {
  const { GPU_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return resolve(GPU_CACHE_DIR || join(XDG_CACHE_HOME || join(homeFolder(), ".cache"), "gpu"), ...parts);
}

/** Where the emulator keeps its translations. A user who has no home folder does without them. */
export function translationsFolder(): string | undefined {
  try {
    return cacheFolder("translations");
  } catch {
    return undefined;
  }
}

function homeFolder(): string {
  try {
    return homedir();
  } catch (cause) {
    throw noCacheError("This user has no home folder to keep the cache in", cause);
  }
}
