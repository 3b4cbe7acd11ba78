/** How to start a process in which a real ROCr finds the stand-in where the driver would be. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { MachineOptions } from "./machine.ts";
import { type Release, type ReleaseName, RUNTIMES } from "./releases.ts";

const DRIVER = fileURLToPath(new URL("../driver/", import.meta.url));
const FLAGS =
  "-shared -fPIC -O2 -g -Wall -Wextra -Werror -D_GNU_SOURCE -U_FORTIFY_SOURCE -fvisibility=hidden";

const sources = () => readdirSync(DRIVER).filter((name) => /\.[ch]$/.test(name));

function standInPath(): string {
  const hash = createHash("sha256").update(FLAGS);
  for (const name of sources()) hash.update(readFileSync(join(DRIVER, name)));
  const cache =
    process.env.GPU_CACHE_DIR ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "gpu");
  return join(cache, "kfd", `stand-in-${hash.digest("hex").slice(0, 16)}.so`);
}

const HOW_TO_INSTALL: Record<Release["tier"], string> = {
  conformance: "run .ci/setup.d/rocr.sh",
  recent: "start this command with node tooling/recent/dist/main.js",
};

function assertInstalled(name: ReleaseName): void {
  const { library, tier } = RUNTIMES[name];
  if (!existsSync(library)) throw new Error(`ROCr ${name} is not at ${library}; ${HOW_TO_INSTALL[tier]}`);
}

/** Compiles the stand-in unless the cache has it. Given a release, it first checks that this is installed. */
export function prepare(name?: ReleaseName): void {
  if (name) assertInstalled(name);
  const path = standInPath();
  if (existsSync(path)) return;
  mkdirSync(dirname(path), { recursive: true });
  const partial = `${path}.${process.pid}`;
  const units = sources().filter((name) => name.endsWith(".c"));
  execFileSync("gcc", [...FLAGS.split(" "), "-Iinclude", "-I/usr/include/libdrm", ...units, "-o", partial], {
    cwd: DRIVER,
  });
  renameSync(partial, path);
}

/** Returns the variables to add. The process has no GPU until it calls `installGpus`. */
export function environment(release: ReleaseName): Record<string, string> {
  const { library, preload } = RUNTIMES[release];
  return {
    LD_PRELOAD: [...preload, standInPath()].join(":"),
    GPU_HSA_LIBRARY: library,
    KFD_ROCR_RELEASE: release,
  };
}

/** The release that this process was started with. */
export function currentRelease(): Release & { readonly name: ReleaseName } {
  const name = process.env.KFD_ROCR_RELEASE as ReleaseName;
  if (!(name in RUNTIMES)) throw new Error("this process was not started in the stand-in's environment");
  return { name, ...RUNTIMES[name] };
}

/** Adds to `environment` the variables by which every Node process gets emulated GPUs by itself. */
export function emulatedEnvironment(
  release: ReleaseName,
  targets: readonly string[],
  options: MachineOptions = {},
): Record<string, string> {
  return {
    ...environment(release),
    KFD_MACHINE: JSON.stringify({ targets, options }),
    NODE_OPTIONS: `--import=${new URL("./preload.js", import.meta.url)}`,
  };
}
