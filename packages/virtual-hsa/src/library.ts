/** Finds the C library, or compiles it. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { VirtualHsaError } from "./error.ts";
import { LIBRARY_NAME, type NativeLibrary } from "./installation.ts";

const shipped = (name: string) => fileURLToPath(new URL(`../share/${name}`, import.meta.url));

/** The library's source. */
export const sourceFolder = () => shipped("hsa");
/** The package's build puts the library here, if it has a compiler. */
export const prebuiltFolder = () => shipped(`hsa-${process.platform}-${process.arch}`);

/**
 * Returns the library that came with the package. If there is none for this machine, it compiles one with `cc`, or with
 * `$CC`, and keeps that in the cache. It throws `UNSUPPORTED_PLATFORM`, `NO_COMPILER` or `BUILD_FAILED`.
 */
export async function findLibrary(): Promise<NativeLibrary> {
  if (process.platform !== "linux" || !["x64", "arm64"].includes(process.arch)) {
    const problem = `host programs run only on 64-bit x86 and Arm Linux, not on ${process.arch} ${process.platform}`;
    throw new VirtualHsaError("UNSUPPORTED_PLATFORM", problem);
  }
  const isPrebuilt = existsSync(join(prebuiltFolder(), LIBRARY_NAME));
  const folder = isPrebuilt
    ? prebuiltFolder()
    : await (await import("./compile-library.ts")).cachedLibrary(sourceFolder());
  return { path: join(folder, LIBRARY_NAME), folder, origin: isPrebuilt ? "prebuilt" : "compiled" };
}
