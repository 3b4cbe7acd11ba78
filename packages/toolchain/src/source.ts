import { existsSync, readFileSync, statSync } from "node:fs";
import { mkdir, readdir } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { cached } from "./cache.ts";
import { cacheFolder } from "./cache-folder.ts";
import type { Clang } from "./clang.ts";
import { downloadDebianSource } from "./debian.ts";
import { ToolchainError } from "./errors.ts";
import type { TaskOptions } from "./progress.ts";
import { runTool } from "./tools.ts";

/** What the libc, its tests and LLVM's loaders need: a small part of llvm-project. */
const PARTS = ["libc", "cmake", "runtimes", "third-party", "llvm/utils", "llvm/tools"];
/** A source that was cut down to the libc lacks these, and gives a libc without C++'s library and complex division. */
const OPTIONAL_PARTS = ["libcxx", "libcxxabi", "compiler-rt/lib/builtins"];

export interface SourceOptions extends TaskOptions {
  /** An llvm-project folder or tarball. The default is `$GPU_LLVM_SOURCE`, or else Debian's source package. */
  readonly source?: string | undefined;
}

function isProject(folder: string): boolean {
  return ["libc", "runtimes"].every((part) => existsSync(join(folder, part, "CMakeLists.txt")));
}

/** Earlier releases unpacked no libc++. */
function isWholeProject(folder: string): boolean {
  return isProject(folder) && hasLibcxx(folder);
}

/** Whether an llvm-project folder holds libc++. */
export function hasLibcxx(folder: string): boolean {
  return existsSync(join(folder, "libcxx/CMakeLists.txt"));
}

function checked(folder: string, clang: Clang, origin: string): string {
  if (!isProject(folder)) {
    throw new ToolchainError("BAD_SOURCE", `${origin} is not llvm-project: it lacks libc/ or runtimes/.`);
  }
  const versionFile = join(folder, "cmake/Modules/LLVMVersion.cmake");
  const text = existsSync(versionFile) ? readFileSync(versionFile, "utf8") : "";
  const release = /set\(LLVM_VERSION_MAJOR (\d+)\)/.exec(text)?.[1] ?? "18 or older";
  if (release !== String(clang.release)) {
    throw new ToolchainError(
      "BAD_SOURCE",
      `${origin} is LLVM ${release}, but clang is ${clang.version}. The two must be of the same release.`,
    );
  }
  return folder;
}

async function unpack(tarball: string, clang: Clang, scratch: string, options: TaskOptions): Promise<string> {
  options.onProgress?.({ step: `Unpacking ${basename(tarball)}` });
  const folder = join(scratch, "unpacked");
  await mkdir(folder);
  const flags = ["--force-local", "--no-same-owner", "-xf", tarball, "-C", folder, "--no-anchored"];
  const extract = (parts: string[]) => runTool("tar", [...flags, ...parts], { signal: options.signal });
  const extraction = extract([...PARTS, ...OPTIONAL_PARTS]).catch(() => extract(PARTS));
  await extraction.catch((error: unknown) => {
    if (!(error instanceof ToolchainError && error.code === "TOOL_FAILED")) throw error;
    throw new ToolchainError(
      "BAD_SOURCE",
      `${tarball} is not a whole tarball of llvm-project: ${error.message}`,
    );
  });
  const inner = (await readdir(folder)).map((name) => join(folder, name)).find(isProject);
  return checked(inner ?? folder, clang, tarball);
}

/** An llvm-project folder of `clang`'s release. A folder is used where it is; a tarball is unpacked once. */
export async function llvmSource(clang: Clang, options: SourceOptions = {}): Promise<string> {
  const named = options.source ?? process.env.GPU_LLVM_SOURCE;
  const given = named ? resolve(named) : undefined;
  if (given) {
    const stats = statSync(given, { throwIfNoEntry: false });
    if (!stats) throw new ToolchainError("BAD_SOURCE", `LLVM's source ${given} does not exist.`);
    if (stats.isDirectory()) return checked(given, clang, given);
  }
  const fetchAndUnpack = async (scratch: string) => {
    const tarball = given ?? (await downloadDebianSource(clang.release, scratch, options));
    return unpack(tarball, clang, scratch, options);
  };
  return cached(cacheFolder("llvm-source", clang.version), options, fetchAndUnpack, isWholeProject);
}
