import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { ToolchainError } from "./errors.ts";
import { isExecutable, missingTool, whereIs } from "./tools.ts";

/** The newest comes first, since each release's libc has more of C than the one before. */
const RELEASES = [23, 22, 21, 20, 19];
/** Debian 12 has both the compiler and the source of this one. */
const SUGGESTED_RELEASE = 19;

/** An installed clang. */
export interface Clang {
  /** The major version, such as 19. */
  readonly release: number;
  /** The whole version, such as `19.1.7`. */
  readonly version: string;
  /** The folder that holds `clang` and the other tools of its release. */
  readonly bin: string;
}

function identify(path: string): Clang | undefined {
  const { stdout } = spawnSync(path, ["--version"], { encoding: "utf8" });
  const [, version, release] = /clang version ((\d+)\.\d+\.\d+)/.exec(stdout ?? "") ?? [];
  if (version === undefined) return undefined;
  // The driver knows where it really is, even behind a wrapper such as ccache.
  const installed = /^InstalledDir: (.+)$/m.exec(stdout)?.[1];
  const real = installed && isExecutable(join(installed, "clang")) ? join(installed, "clang") : path;
  return { release: Number(release), version, bin: dirname(realpathSync(real)) };
}

function candidates(release: number): string[] {
  const { GPU_CLANG } = process.env;
  if (GPU_CLANG) return GPU_CLANG.includes("/") ? [GPU_CLANG] : whereIs(GPU_CLANG);
  return [...whereIs(`clang-${release}`), `/usr/lib/llvm-${release}/bin/clang`, ...whereIs("clang")];
}

const identified = new Map<string, Clang | undefined>();

function search(release: number): Clang | undefined {
  for (const path of candidates(release).filter(isExecutable)) {
    if (!identified.has(path)) identified.set(path, identify(path));
    const clang = identified.get(path);
    if (clang?.release === release) return clang;
  }
  return undefined;
}

/** One clang for each usable release, newest first. `$GPU_CLANG` hides all others. */
export function listClangs(): Clang[] {
  return RELEASES.flatMap((release) => search(release) ?? []);
}

/** The clang of `release`, or the newest. */
export function findClang(release?: number): Clang {
  const range = `${RELEASES.at(-1)} to ${RELEASES[0]}`;
  if (release !== undefined && !RELEASES.includes(release)) {
    throw new ToolchainError("NO_CLANG", `LLVM ${release} is not supported: choose a release from ${range}.`);
  }
  const clang = release === undefined ? listClangs()[0] : search(release);
  if (clang) return clang;

  const { GPU_CLANG } = process.env;
  const wanted = release ?? SUGGESTED_RELEASE;
  const message = GPU_CLANG
    ? `GPU_CLANG names ${GPU_CLANG}, which is not clang ${release ?? range}.`
    : `No clang ${release ?? range} was found. Set GPU_CLANG to one, or on Debian: ` +
      `apt-get install clang-${wanted} lld-${wanted} llvm-${wanted} clang-tools-${wanted}`;
  throw new ToolchainError("NO_CLANG", message);
}

/** The path of a tool of the same release, such as `llvm-objdump`. */
export function llvmTool(clang: Clang, name: string): string {
  const path = join(clang.bin, name);
  if (isExecutable(path)) return path;
  const debianPackage = name.includes("lld") ? "lld" : name.startsWith("clang-") ? "clang-tools" : "llvm";
  throw missingTool(path, `${debianPackage}-${clang.release}`);
}
