import { existsSync, readFileSync } from "node:fs";
import { copyFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { cached } from "./cache.ts";
import { cacheFolder } from "./cache-folder.ts";
import type { Clang } from "./clang.ts";
import { ToolchainError } from "./errors.ts";
import { addToLibc } from "./libc-additions.ts";
import { buildTargets, checkLibcTools, configureLibc } from "./libc-tree.ts";
import { installLibcxxHeaders, LIBCXX_HEADERS, type Libcxx } from "./libcxx.ts";
import { hasLibcxx, llvmSource, type SourceOptions } from "./source.ts";
import type { Triple } from "./target.ts";
import { runTool } from "./tools.ts";

/** LLVM's libc as bitcode, good for every GPU of one vendor. */
export interface Libc {
  /** The folder of its headers. */
  readonly include: string;
  /** The folder of `crt1.o`, `libc.a`, `libm.a` and `libcxx-support.a`. */
  readonly lib: string;
  /** True if an earlier release of this package built it. It works as it did then, and lacks what was added since. */
  readonly isOutdated?: boolean;
  /** Absent if the libc is outdated, or if its source had no libc++. */
  readonly cxx?: Libcxx;
}

/** The options of `buildLibc`. */
export interface LibcOptions extends SourceOptions {
  /** Builds an outdated libc again. It is replaced only when the new one is whole. */
  readonly updateLibc?: boolean | undefined;
}

/** What a program is linked with, in order. */
export const LIBC_FILES = ["crt1.o", "libcxx-support.a", "libm.a", "libc.a"];

/** This grows when a change to the libc's settings or additions is worth a rebuild. */
export const LIBC_REVISION = 1;

/** Says what rebuilding an outdated libc brings, and how to do that. */
export function outdatedNotice({ release, version }: Clang): string {
  return (
    `an earlier release built LLVM ${version}'s libc. Rebuilding it brings floats in snprintf and scanf, ` +
    `more of C's functions, and the C++ library: add --update-libc, with --llvm ${release}`
  );
}

const RECORD_NAME = "build.txt";

function sysrootOf(clang: Clang, triple: Triple): string {
  return cacheFolder("libc", `${clang.version}-${triple}`);
}

function foldersIn(sysroot: string, triple: Triple): Libc {
  return { include: join(sysroot, "include", triple), lib: join(sysroot, "lib", triple) };
}

/** The record has the revision on its first line, and then the source's folder. The first libcs had none. */
function libcIn(sysroot: string, triple: Triple): Libc {
  const path = join(sysroot, RECORD_NAME);
  const [revision, source = ""] = existsSync(path) ? readFileSync(path, "utf8").split(/\n(.*)/s) : [];
  const cxx = { include: join(sysroot, LIBCXX_HEADERS), lib: join(sysroot, "libcxx"), source };
  return {
    ...foldersIn(sysroot, triple),
    isOutdated: !(Number(revision) >= LIBC_REVISION),
    ...(existsSync(cxx.include) && { cxx }),
  };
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

/** Makes a whole libc of what has been compiled in `tree`, and returns its folder. */
export async function assembleLibc(
  build: { readonly clang: Clang; readonly triple: Triple; readonly source: string; readonly tree: string },
  options: SourceOptions,
): Promise<string> {
  const { triple, source, tree } = build;
  const prefix = join(tree, "prefix");
  const { include, lib } = foldersIn(prefix, triple);
  await install(tree, triple, { include, lib });
  await addToLibc({ ...build, include, lib }, options);
  if (hasLibcxx(source))
    await installLibcxxHeaders({ ...build, tree: join(tree, "libcxx-build"), include }, prefix, options);
  await writeFile(join(prefix, RECORD_NAME), `${LIBC_REVISION}\n${source}`);
  return prefix;
}

/** The libc, built first if it is not in the cache. Callers that ask at the same time share one build. */
export async function buildLibc(clang: Clang, triple: Triple, options: LibcOptions = {}): Promise<Libc> {
  const build = async (tree: string) => {
    checkLibcTools(clang, triple);
    const source = await llvmSource(clang, options);
    await configureLibc(clang, triple, tree, { ...options, source });
    await buildTargets(tree, ["install-libc-headers"], "Generating the libc's headers", options);
    await buildTargets(tree, ["libc", "libm", "libc-startup"], "Compiling the libc", options);
    return assembleLibc({ clang, triple, source, tree }, options);
  };
  const isBuilt = (sysroot: string) => {
    const libc = libcIn(sysroot, triple);
    return isWhole(libc) && !(options.updateLibc && libc.isOutdated);
  };
  return libcIn(await cached(sysrootOf(clang, triple), options, build, isBuilt), triple);
}
