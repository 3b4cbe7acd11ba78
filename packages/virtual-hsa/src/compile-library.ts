/** Compiles the C library, which needs only a C compiler and glibc's headers. */

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { cacheFolder } from "@gpu/toolchain/cache-folder";
import { VirtualHsaError } from "./error.ts";
import { LIBRARY_NAME } from "./installation.ts";

const FLAGS = [
  ...["-shared", "-fPIC", "-O2", "-std=gnu11", "-D_GNU_SOURCE"],
  `-Wl,-soname,${LIBRARY_NAME},--version-script=exports.map`,
  // The library's own calls stay inside it, and its threads outlive a `dlclose`.
  "-Wl,-Bsymbolic,-z,nodelete",
  // Before 2.34, glibc had some of its functions in these two.
  ...["-Wl,--no-as-needed", "-l:libpthread.so.0", "-l:libdl.so.2"],
];

const sourcesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(c|h|map)$/.test(name))
    .sort();

async function runCompiler(args: readonly string[], cwd: string): Promise<void> {
  const [compiler = "cc", ...flags] = process.env.CC?.match(/\S+/g) ?? [];
  try {
    await promisify(execFile)(compiler, [...flags, ...args], { cwd });
  } catch (cause) {
    const { code, stderr } = cause as { code?: unknown; stderr?: string };
    if (code !== "ENOENT")
      throw new VirtualHsaError(
        "BUILD_FAILED",
        `${compiler} cannot compile the HSA library:\n${stderr?.trimEnd()}`,
        { cause },
      );
    const problem = `the HSA library is not prebuilt for this machine, and there is no ${compiler} to compile it`;
    throw new VirtualHsaError("NO_COMPILER", `${problem}; install gcc or clang, or set CC`, { cause });
  }
}

/** Makes `folder`, which appears whole or not at all. Another process may be making it too. */
export async function compileLibrary(source: string, folder: string): Promise<void> {
  mkdirSync(dirname(folder), { recursive: true });
  const partial = mkdtempSync(`${folder}.`);
  try {
    const library = join(partial, "whole", LIBRARY_NAME);
    mkdirSync(dirname(library));
    await runCompiler(
      [...sourcesIn(source).filter((name) => name.endsWith(".c")), ...FLAGS, "-o", library],
      source,
    );
    // LLVM opens the name that has no number. A tarball cannot hold a link, so this is an empty library that needs ours.
    const alias = library.replace(/\.1$/, "");
    await runCompiler(
      ["-shared", "-nostdlib", "-Wl,--no-as-needed,-rpath,$ORIGIN", library, "-o", alias],
      source,
    );
    renameSync(dirname(library), folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
}

/** Returns the folder in the cache that has the library of this source, which it compiles the first time. */
export async function cachedLibrary(source: string): Promise<string> {
  const hash = createHash("sha256").update(FLAGS.join(" "));
  for (const name of sourcesIn(source)) hash.update(name).update(readFileSync(join(source, name)));
  const folder = cacheFolder("hsa", `${process.arch}-${hash.digest("hex").slice(0, 16)}`);
  if (!existsSync(folder)) await compileLibrary(source, folder);
  return folder;
}
