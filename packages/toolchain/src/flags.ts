import { dirname, join } from "node:path";
import { ToolchainError } from "./errors.ts";
import { LIBC_FILES, type Libc } from "./libc.ts";
import { findLibcxxArchive } from "./libcxx.ts";
import { shippedPath } from "./share.ts";
import { requireCuda, tripleOf } from "./target.ts";

/** The GPU to compile for. */
export interface TargetOptions {
  /** The GPU, such as `gfx1030` or `sm_90`. */
  readonly arch: string;
  /** Lanes in a wave. Only AMD's RDNA GPUs (gfx10 and later) have a choice, and default to 32. */
  readonly waveSize?: 32 | 64 | undefined;
  /** AMD only. The default is clang's: 5 in release 19, 6 later. */
  readonly codeObjectVersion?: 4 | 5 | 6 | undefined;
}

/** What clang needs to be told, apart from the program's own files and flags. */
export interface Flags {
  /** These flags go to every step. */
  readonly target: string[];
  readonly compile: string[];
  /** These follow the program's own inputs. */
  readonly link: string[];
  /** Whether sources must become objects in a command before the one that links. */
  readonly linksSeparately: boolean;
}

function fixedWaveSize(arch: string): number | undefined {
  if (arch.startsWith("sm_")) return 32;
  return /^gfx1\d/.test(arch) ? undefined : 64;
}

function amdFlags(release: number, { arch, waveSize, codeObjectVersion }: TargetOptions): Flags {
  // Release 19 defaults to version 5, which has no generic targets.
  const version = codeObjectVersion ?? (arch.includes("-generic") ? 6 : undefined);
  const flags: Flags = { target: [`-mcpu=${arch}`], compile: [], link: ["-flto"], linksSeparately: false };
  if (version) {
    flags.target.push(`-mcode-object-version=${version}`);
    flags.link.push(`-Wl,-mllvm,-amdhsa-code-object-version=${version}`);
  }
  if (waveSize === 64 && !fixedWaveSize(arch)) {
    flags.target.push("-mwavefrontsize64");
    // Without this the link succeeds, with the libc's functions in wave32.
    flags.link.push("-Wl,-mllvm,-mattr=+wavefrontsize64");
  }
  // An image would otherwise export all of libc++ that it touches, and the link could drop none of that.
  flags.link.push("-Wl,--exclude-libs=libc++.a");
  // Release 19 would turn printf into OpenCL's.
  if (release === 19) flags.compile.push("-fno-builtin-printf");
  return flags;
}

function nvidiaFlags(release: number, { arch, codeObjectVersion }: TargetOptions): Flags {
  if (codeObjectVersion)
    throw new ToolchainError("BAD_TARGET", `${arch} has no code object versions: they are AMD's.`);
  return {
    target: [`-march=${arch}`, `--cuda-path=${requireCuda()}`, "-Wno-unknown-cuda-version"],
    compile: [],
    // Release 19 refuses -flto when linking, though it does optimize the bitcode that it is given.
    link: [
      release === 19 ? "-Wl,-mllvm,-nvptx-lower-global-ctor-dtor=1" : "-flto",
      "-Wl,--suppress-stack-size-warning",
    ],
    linksSeparately: release === 19,
  };
}

/** Clang tests a local static's guard with an acquiring load, which NVIDIA's back end has from release 20 and sm_70. */
function canGuardStatics(release: number, arch: string): boolean {
  return !arch.startsWith("sm_") || (release >= 20 && Number.parseInt(arch.slice("sm_".length), 10) >= 70);
}

function headerFlags(libc: Libc | undefined): string[] {
  if (!libc) return [];
  // libc++ wraps C's headers, so its own must be found first. Clang would put any -isystem ahead of them.
  return libc.cxx
    ? ["-cxx-isystem", libc.cxx.include, "-idirafter", libc.include]
    : ["-isystem", libc.include];
}

function libraryFlags(libc: Libc | undefined): string[] {
  if (!libc) return [];
  const libcxx = libc.cxx && findLibcxxArchive(libc.cxx);
  // Our guards for local statics come before libc++'s, which are for a single thread.
  const files = [...LIBC_FILES.map((file) => join(libc.lib, file)), ...(libcxx ? [libcxx] : [])];
  return [`-L${libc.lib}`, ...(libcxx ? [`-L${dirname(libcxx)}`] : []), "-x", "none", ...files];
}

export function flagsFor(release: number, options: TargetOptions, libc: Libc | undefined): Flags {
  const { arch, waveSize } = options;
  const triple = tripleOf(arch);
  const fixed = fixedWaveSize(arch);
  if (waveSize && fixed && waveSize !== fixed) {
    throw new ToolchainError("BAD_TARGET", `${arch} has waves of ${fixed} lanes only, not ${waveSize}.`);
  }
  const vendor = triple === "amdgcn-amd-amdhsa" ? amdFlags(release, options) : nvidiaFlags(release, options);
  const hasGuards = libc && !libc.isOutdated && canGuardStatics(release, arch);
  // There is no unwinder or type information on a GPU.
  const language = ["-fno-exceptions", "-fno-rtti", ...(hasGuards ? [] : ["-fno-threadsafe-statics"])];
  // Without this flag, calls such as sinf bypass the libc: NVIDIA's back end crashes on them, and AMD's approximates.
  const math = libc ? ["-fmath-errno"] : [];
  const headers = [...headerFlags(libc), "-isystem", shippedPath("include")];
  return {
    target: [`--target=${triple}`, ...vendor.target, "-O2", "-nogpulib"],
    compile: ["-flto", "-nostdlibinc", ...headers, ...language, ...math, ...vendor.compile],
    link: ["-nostdlib", ...vendor.link, ...libraryFlags(libc)],
    linksSeparately: vendor.linksSeparately,
  };
}
