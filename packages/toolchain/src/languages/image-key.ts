// The key of a compiled image: a hash of everything that it depends on.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { clangFor } from "../choose.ts";
import { findLibc } from "../libc.ts";
import { shippedPath } from "../share.ts";
import { tripleOf } from "../target.ts";
import { compile } from "./build.ts";
import type { BuildOptions } from "./frontend.ts";
import { inputsOf } from "./inputs.ts";

/** Raise this when the way that images are linked changes, since the key sees only how they are compiled. */
const LINKING_VERSION = 1;

/** A file's change time moves whenever it is written or replaced, even by a program that restores its dates. */
function stampOf(path: string): string {
  const stats = existsSync(path) ? statSync(path, { bigint: true }) : undefined;
  return stats?.isFile() ? `${path} ${stats.size} ${stats.ctimeNs}\n` : "";
}

const filesIn = (folder: string) =>
  existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];

/** Every file that flags may name: alone, after `=`, `,` or `@`, or as a library in a folder of `-L`. */
function filesNamedBy(flags: readonly string[], cwd: string): string[] {
  const words = flags.flatMap((flag) => [flag, ...flag.split(/[=,@]/)]);
  const folders = words.flatMap((word, index) =>
    word.startsWith("-L") ? word.slice(2) || (words[index + 1] ?? []) : [],
  );
  const libraries = folders
    .flatMap((folder) => filesIn(resolve(cwd, folder)))
    .filter((path) => path.endsWith(".a"));
  return [...words.map((word) => resolve(cwd, word)), ...libraries];
}

/** The compiler, its linker, and the libc. */
function toolchainFiles({ arch, clang = clangFor(arch) }: BuildOptions): string[] {
  const libc = findLibc(clang, tripleOf(arch));
  return [join(clang.bin, "clang"), join(clang.bin, "lld"), ...(libc ? filesIn(libc.lib) : [])];
}

/**
 * Preprocesses each source, since only that shows which headers it includes now. A list that was kept from the last
 * time would miss a new header that hides an old one. `scratch` is a temporary folder, whose name must not count.
 */
export async function imageKey(
  args: readonly string[],
  options: BuildOptions,
  scratch: string,
): Promise<string> {
  const { arch, waveSize, codeObjectVersion, libc, cwd = "." } = options;
  const hash = createHash("sha256");
  // Clang escapes some characters of a path, so only the folder's own name is sure to be found.
  const add = (text: string) => hash.update(`${text.replaceAll(basename(scratch), "")}\0`);
  const inputs = inputsOf(args);
  const flags = args.filter((_, index) => !inputs.some((input) => input.index === index));
  const files = [...filesNamedBy(args, cwd), shippedPath("kernels/main.c")];

  for (const { path, language, forced } of inputs) {
    if (!language) continue;
    const output = join(scratch, "preprocessed");
    // With -v, clang prints its whole command line, which names the device libraries too.
    // HIP's ID for the source would be a hash of paths in the temporary folder.
    const command = await compile(
      [...flags, "-E", "-v", "-w", "-Qunused-arguments", "-cuid=0", `-x${forced}`, path, "-o", output],
      options,
    );
    add(command);
    add(readFileSync(output, "latin1"));
    // The preprocessor drops spaces and comments, but debug information has columns.
    add(readFileSync(resolve(cwd, path), "latin1"));
    files.push(...(command.match(/\/\S+\.bc\b/g) ?? []));
  }
  add(JSON.stringify([LINKING_VERSION, args, resolve(cwd), arch, waveSize, codeObjectVersion, libc]));
  const lasting = [...files, ...toolchainFiles(options)].filter((path) => !path.startsWith(scratch));
  return add(lasting.map(stampOf).join("")).digest("hex");
}
