/** Real programs from Debian's source packages, built with nothing changed but their own configuration switches. */

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runTool } from "@gpu/toolchain/build";

/** One executable of a project. Paths start from the project's folder. */
export interface ProjectProgram {
  readonly name: string;
  readonly sources: readonly string[];
  /** Flags for clang, besides the project's. */
  readonly flags?: readonly string[];
  readonly args?: readonly string[];
  readonly cwd?: string;
}

export interface Project {
  readonly debianPackage: string;
  /** The oldest release of LLVM that can build it. */
  readonly oldestRelease: number;
  /** Makes the sources that the tarball does not hold, on the host. */
  readonly generate?: (folder: string) => Promise<unknown>;
  /** Flags for clang. */
  readonly flags: readonly string[];
  /** The stack of each thread, where the default is too small. */
  readonly stackSize?: string;
  readonly programs: (folder: string) => ProjectProgram[];
}

const ours = (name: string) => fileURLToPath(new URL(`../programs/${name}`, import.meta.url));

function sourcesIn(project: string, folder: string, leftOut = /^$/): string[] {
  const names = readdirSync(join(project, folder)).filter(
    (name) => name.endsWith(".c") && !leftOut.test(name),
  );
  return names.sort().map((name) => join(folder, name));
}

const stemOf = (path: string) => path.replace(/^.*\/|\.c$/g, "");

const cjson: Project = {
  debianPackage: "cjson",
  oldestRelease: 19,
  // Unity, its test framework, would leave a test that it skips by longjmp.
  flags: ["-std=c89", "-DENABLE_LOCALES", "-DUNITY_EXCLUDE_SETJMP_H"],
  stackSize: "512K",
  programs: (folder) =>
    sourcesIn(folder, "tests", /^unity_setup/).map((test) => ({
      name: stemOf(test),
      sources: [test, "tests/unity/src/unity.c", ...(/utils|patch/.test(test) ? ["cJSON_Utils.c"] : [])],
      cwd: "tests",
    })),
};

const zlib: Project = {
  debianPackage: "zlib",
  oldestRelease: 19,
  flags: ["-I."],
  programs: (folder) => {
    // The gz functions are built on POSIX's read and write. Z_SOLO is zlib's switch for doing without them.
    const library = sourcesIn(folder, ".", /^gz/);
    return [
      { name: "example", sources: ["test/example.c", ...library], flags: ["-DZ_SOLO"] },
      { name: "infcover", sources: ["test/infcover.c", ...library] },
    ];
  },
};

const lz4: Project = {
  debianPackage: "lz4",
  oldestRelease: 19,
  flags: ["-Ilib", "-Iprograms", "-DXXH_NAMESPACE=LZ4_", "-DLZ4_DISABLE_DEPRECATE_WARNINGS"],
  programs: (folder) => {
    const test = (name: string, ...args: string[]) => ({
      name,
      sources: [`tests/${name}.c`, ...sourcesIn(folder, "lib")],
      args,
    });
    return [
      test("decompress-partial"),
      test("decompress-partial-usingDict"),
      // A fixed seed also leaves out their unit tests, which take hundreds of megabytes.
      test("fuzzer", "-s1", "-i2"),
      test("frametest", "-s1", "-i2"),
    ];
  },
};

const lua: Project = {
  debianPackage: "lua5.4",
  oldestRelease: 19,
  // AMD's back end cannot compile a computed goto.
  flags: ["-DLUA_USE_JUMPTABLE=0"],
  stackSize: "256K",
  programs: (folder) => [
    { name: "floats", sources: sourcesIn(folder, "src", /^luac/), args: [ours("floats.lua")] },
  ],
};

const sqlite: Project = {
  debianPackage: "sqlite3",
  oldestRelease: 19,
  generate: (cwd) => runTool("sh", ["-c", "./configure && make sqlite3.c"], { cwd }),
  flags: ["-I.", "-DSQLITE_OS_OTHER=1", "-DSQLITE_THREADSAFE=0", "-DSQLITE_TEMP_STORE=3"],
  stackSize: "256K",
  programs: () => [{ name: "query", sources: [ours("sqlite-query.c"), "sqlite3.c"] }],
};

const doctest: Project = {
  debianPackage: "doctest",
  oldestRelease: 22,
  flags: ["-I.", "-DDOCTEST_CONFIG_NO_MULTITHREADING", "-DDOCTEST_CONFIG_NO_POSIX_SIGNALS"],
  stackSize: "64K",
  programs: () => [{ name: "suite", sources: [ours("doctest-suite.cpp")] }],
};

/** The projects, by name. */
export const PROJECTS: Readonly<Record<string, Project>> = { cjson, zlib, lz4, lua, sqlite, doctest };
