/** Adds what ordinary C needs to a libc that LLVM's build has installed. The sources are in `share/libc`. */

import { existsSync } from "node:fs";
import { cp, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, parse } from "node:path";
import { type Clang, llvmTool } from "./clang.ts";
import type { TaskOptions } from "./progress.ts";
import { shippedPath } from "./share.ts";
import { symbolsOf } from "./symbols.ts";
import type { Triple } from "./target.ts";
import { runTool } from "./tools.ts";

/** LLVM's versions of these are wrong for a GPU program, so they make way for ours. */
const REPLACED = new Set([
  // These return 0 for every argument, or in release 19 need a vendor's library.
  ...["lgamma", "lgamma_r", "tgamma", "tgammaf"],
  // See formatted-input.cpp.
  ...["scanf", "fscanf", "sscanf", "vscanf", "vfscanf", "vsscanf"],
  // See malloc.cpp.
  "malloc",
  // This does not check its multiplication for overflow.
  "calloc",
  // This reads through the null pointer that asks for the current locale.
  "setlocale",
  // This has no calendar time.
  "timespec_get",
]);

function isReplaced(name: string, { clang: { release }, triple }: Installation): boolean {
  // See heap.h. For NVIDIA, LLVM's two know that they can do nothing with CUDA's heap.
  if (name === "realloc" || name === "aligned_alloc") return triple === "amdgcn-amd-amdhsa";
  // Before release 22, strftime does not return 0 when its text is too long.
  return REPLACED.has(name) || (name === "strftime" && release < 22);
}

/** What clang calls to multiply and divide complex numbers. */
const BUILTINS = ["muldc3.c", "mulsc3.c", "divdc3.c", "divsc3.c"];

/** A libc that is being installed. */
export interface Installation {
  readonly clang: Clang;
  readonly triple: Triple;
  /** The llvm-project folder. */
  readonly source: string;
  /** The folder in which LLVM's libc was built. */
  readonly tree: string;
  readonly include: string;
  readonly lib: string;
}

/** The flags for bitcode that, like the libc's own, suits every GPU of its vendor. */
export function portableFlags(triple: Triple): string[] {
  const vendor =
    triple === "amdgcn-amd-amdhsa" ? ["-Xclang", "-mcode-object-version=none"] : ["--cuda-feature=+ptx63"];
  return ["-flto", "-nogpulib", "-nostdlibinc", "-fconvergent-functions", ...vendor];
}

const DECLARATION = /^\w[\w *]*?(\w+)\(.*__NOEXCEPT;$/gm;

/** Our header goes at the end of LLVM's. Where both declare a function ours stays, since some of LLVM's lack a `const`. */
export function mergeHeaders(theirs: string, ours: string): string {
  const declared = new Set([...ours.matchAll(DECLARATION)].map(([, name]) => name));
  return `${theirs.replace(DECLARATION, (line, name) => (declared.has(name) ? "" : line))}\n${ours}`;
}

async function addHeaders({ source, include }: Installation): Promise<void> {
  const types = "llvm-libc-types";
  await cp(join(source, "libc/include", types), join(include, types), {
    recursive: true,
    force: false,
    filter: (path) => !path.endsWith(".txt"),
  });
  const ours = shippedPath("libc", "include");
  for (const name of await readdir(ours, { recursive: true })) {
    if (!name.endsWith(".h")) continue;
    const path = join(include, name);
    const theirs = existsSync(path) ? await readFile(path, "utf8") : "";
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, mergeHeaders(theirs, await readFile(join(ours, name), "utf8")));
  }
}

/** Removes from an archive the functions that cannot be used, and returns the names of those that are left. */
async function prune(installation: Installation, archive: string): Promise<Set<string>> {
  const { clang } = installation;
  const symbols = await symbolsOf(clang, archive);
  const unusable = symbols.filter(({ name, isDefined }) =>
    isDefined ? isReplaced(name, installation) : /^__(ocml|nv)_/.test(name),
  );
  // Nothing of ours takes the place of powi, which is no part of C. It works when linked with the vendor's library.
  const members = new Set(
    unusable.map(({ member }) => member).filter((member) => !member.startsWith("powi")),
  );
  if (members.size > 0) await runTool(llvmTool(clang, "llvm-ar"), ["d", archive, ...members]);
  return new Set(
    symbols.filter((each) => each.isDefined && !members.has(each.member)).map(({ name }) => name),
  );
}

async function sourcesIn(folder: string): Promise<string[]> {
  const path = shippedPath("libc", folder);
  const names = await readdir(path);
  return names.filter((name) => /\.c(pp)?$/.test(name)).map((name) => join(path, name));
}

/** Our C++ sources use the libc's internals, which are in a namespace that is named after the release. */
async function internalFlags({ source, tree }: Installation): Promise<string[]> {
  const variables = await readFile(join(tree, "CMakeCache.txt"), "utf8");
  const namespace = /^LIBC_NAMESPACE:\w+=(\w+)/m.exec(variables)?.[1];
  const macros = [`LIBC_NAMESPACE=${namespace}`, "LIBC_FULL_BUILD", "LIBC_COPT_SCANF_DISABLE_INDEX_MODE"];
  return ["-I", join(source, "libc"), ...macros.map((macro) => `-D${macro}`)];
}

async function compileInto(
  archive: string,
  sources: readonly string[],
  installation: Installation,
  { signal }: TaskOptions,
): Promise<void> {
  const { clang, triple, tree, include, lib } = installation;
  const cwd = join(tree, "additions", archive);
  await mkdir(cwd, { recursive: true });
  const common = [
    `--target=${triple}`,
    ...portableFlags(triple),
    "-idirafter",
    include,
    "-fvisibility=hidden",
  ];
  // The math depends on each rounding that it is written with, and must call the libc's functions by name.
  const flags = [...common, "-O2", "-ffp-contract=off", "-fno-builtin", "-c"];
  const driver = llvmTool(clang, "clang");
  const objectOf = (path: string) => `${parse(path).name}.o`;
  const cSources = sources.filter((path) => path.endsWith(".c"));
  if (cSources.length > 0) await runTool(driver, [...flags, "-std=gnu23", ...cSources], { cwd, signal });

  const cxxFlags = [
    ...flags,
    "-std=c++17",
    "-fno-exceptions",
    "-fno-rtti",
    ...(await internalFlags(installation)),
  ];
  for (const path of sources.filter((each) => each.endsWith(".cpp"))) {
    const command = [driver, ...cxxFlags, path, "-o", objectOf(path)];
    await runTool("sh", [shippedPath("libc", "out-of-line.sh"), ...command], { cwd, signal });
  }
  const objects = sources.map(objectOf);
  await runTool(llvmTool(clang, "llvm-ar"), ["rcs", join(lib, archive), ...objects], { cwd });
}

/**
 * Adds our headers and functions, and builds `libcxx-support.a`. A source that is named after a function is left out
 * if LLVM has that function. All of ours are weak and follow LLVM's in the archive, so a program may bring its own.
 */
export async function addToLibc(installation: Installation, options: TaskOptions): Promise<void> {
  const { source, lib } = installation;
  options.onProgress?.({ step: "Adding what LLVM's libc lacks" });
  await addHeaders(installation);
  const builtins = BUILTINS.map((name) => join(source, "compiler-rt/lib/builtins", name)).filter(existsSync);
  const candidates = {
    "libc.a": await sourcesIn("libc"),
    "libm.a": [...(await sourcesIn("libm")), ...builtins],
  };
  for (const [archive, sources] of Object.entries(candidates)) {
    const present = await prune(installation, join(lib, archive));
    const wanted = sources.filter((path) => !present.has(parse(path).name));
    await compileInto(archive, wanted, installation, options);
  }
  await compileInto("libcxx-support.a", await sourcesIn("cxx-support"), installation, options);
}
