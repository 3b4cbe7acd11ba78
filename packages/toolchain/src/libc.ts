import { existsSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { cached } from "./cache.ts";
import { cacheFolder } from "./cache-folder.ts";
import type { Clang } from "./clang.ts";
import { buildCxxSupport } from "./cxx-support.ts";
import { ToolchainError } from "./errors.ts";
import { buildTargets, configureLibc } from "./libc-tree.ts";
import type { SourceOptions } from "./source.ts";
import type { Triple } from "./target.ts";
import { runTool } from "./tools.ts";

/** LLVM's libc as bitcode, good for every GPU of one vendor. */
export interface Libc {
  /** The folder of its headers. */
  readonly include: string;
  /** The folder of `crt1.o`, `libc.a`, `libm.a` and `libcxx-support.a`. */
  readonly lib: string;
}

/** What a program is linked with, in order. */
export const LIBC_FILES = ["crt1.o", "libcxx-support.a", "libm.a", "libc.a"];

function sysrootOf(clang: Clang, triple: Triple): string {
  return cacheFolder("libc", `${clang.version}-${triple}`);
}

function libcIn(sysroot: string, triple: Triple): Libc {
  return { include: join(sysroot, "include", triple), lib: join(sysroot, "lib", triple) };
}

/** Programs that clean caches remove files and leave their folders. */
function isWhole({ include, lib }: Libc): boolean {
  const headers = ["stdio.h", "stdlib.h", "string.h", "math.h"].map((name) => join(include, name));
  return [...headers, ...LIBC_FILES.map((name) => join(lib, name))].every((path) => existsSync(path));
}

/** The libc, if it has been built and has not lost its files since. */
export function findLibc(clang: Clang, triple: Triple): Libc | undefined {
  try {
    const libc = libcIn(sysrootOf(clang, triple), triple);
    return isWhole(libc) ? libc : undefined;
  } catch (error) {
    if (error instanceof ToolchainError && error.code === "NO_CACHE") return undefined;
    throw error;
  }
}

/** Installs by hand because release 19's `install` also wraps every object for OpenMP, which doubles the time. */
async function install(tree: string, triple: Triple, libc: Libc): Promise<void> {
  await runTool("cmake", ["--install", join(tree, "libc/startup")]);
  const archives = existsSync(join(tree, "libc/lib/libc.a"))
    ? join(tree, "libc/lib")
    : join(tree, "lib", triple);
  for (const name of ["libc.a", "libm.a"]) await copyFile(join(archives, name), join(libc.lib, name));
}

/** The libc, built first if it is not in the cache. Callers that ask at the same time share one build. */
export async function buildLibc(clang: Clang, triple: Triple, options: SourceOptions = {}): Promise<Libc> {
  const build = async (tree: string) => {
    const prefix = join(tree, "prefix");
    await configureLibc(clang, triple, tree, options);
    await buildTargets(tree, ["install-libc-headers"], "Generating the libc's headers", options);
    await buildTargets(tree, ["libc", "libm", "libc-startup"], "Compiling the libc", options);
    await install(tree, triple, libcIn(prefix, triple));
    await buildCxxSupport(clang, triple, libcIn(prefix, triple).lib, tree);
    return prefix;
  };
  const isBuilt = (sysroot: string) => isWhole(libcIn(sysroot, triple));
  return libcIn(await cached(sysrootOf(clang, triple), options, build, isBuilt), triple);
}
