import { existsSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { cached, cacheFolder } from "./cache.ts";
import type { Clang } from "./clang.ts";
import { buildCxxSupport } from "./cxx-support.ts";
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

function sysrootOf(clang: Clang, triple: Triple): string {
  return cacheFolder("libc", `${clang.version}-${triple}`);
}

function libcIn(sysroot: string, triple: Triple): Libc {
  return { include: join(sysroot, "include", triple), lib: join(sysroot, "lib", triple) };
}

/** The libc, if it has been built. */
export function findLibc(clang: Clang, triple: Triple): Libc | undefined {
  const sysroot = sysrootOf(clang, triple);
  return existsSync(sysroot) ? libcIn(sysroot, triple) : undefined;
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
  const sysroot = await cached(sysrootOf(clang, triple), options, async (tree) => {
    const prefix = join(tree, "prefix");
    await configureLibc(clang, triple, tree, options);
    await buildTargets(tree, ["install-libc-headers"], "Generating the libc's headers", options);
    await buildTargets(tree, ["libc", "libm", "libc-startup"], "Compiling the libc", options);
    await install(tree, triple, libcIn(prefix, triple));
    await buildCxxSupport(clang, triple, libcIn(prefix, triple).lib, tree);
    return prefix;
  });
  return libcIn(sysroot, triple);
}
