/** How to start a process in which a real ROCr finds the stand-in where the driver would be. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { MachineOptions } from "./machine.ts";

/** As `.ci/setup.d/rocr.sh` installs them. */
export const RUNTIMES = {
  "5.2.3": { library: "/usr/lib/x86_64-linux-gnu/libhsa-runtime64.so.1", needs: [] },
  // Node would otherwise load the system's libstdc++ first, which is too old for this build.
  "6.3.3": {
    library: "/opt/rocr-6.3.3/lib/libhsa-runtime64.so.1",
    needs: ["/opt/rocr-6.3.3/lib/libstdc++.so.6"],
  },
} as const;

export type Release = keyof typeof RUNTIMES;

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

/** Compiles the stand-in unless the cache has it, and checks that both runtimes are installed. */
export function prepare(): void {
  for (const [release, { library }] of Object.entries(RUNTIMES)) {
    if (!existsSync(library))
      throw new Error(`ROCr ${release} is not at ${library}; run .ci/setup.d/rocr.sh`);
  }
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

/** The variables to add. The process has no GPU until it calls `installGpus`. */
export function environment(release: Release): Record<string, string> {
  const { library, needs } = RUNTIMES[release];
  return {
    LD_PRELOAD: [...needs, standInPath()].join(":"),
    GPU_HSA_LIBRARY: library,
    KFD_ROCR_RELEASE: release,
  };
}

/** The release that this process was started with. */
export function currentRelease(): Release {
  const release = process.env.KFD_ROCR_RELEASE ?? "";
  if (!(release in RUNTIMES)) throw new Error("this process was not started in the stand-in's environment");
  return release as Release;
}

/** As `environment`, and every Node process that has these variables gets emulated GPUs by itself. */
export function emulatedEnvironment(
  release: Release,
  targets: readonly string[],
  options: MachineOptions = {},
): Record<string, string> {
  return {
    ...environment(release),
    KFD_MACHINE: JSON.stringify({ targets, options }),
    NODE_OPTIONS: `--import=${new URL("./preload.js", import.meta.url)}`,
  };
}
