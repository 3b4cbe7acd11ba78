// What the languages other than C and C++ have in common.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { clangFor } from "../choose.ts";
import type { Clang } from "../clang.ts";
import type { CompileOptions } from "../compile.ts";
import { ToolchainError } from "../errors.ts";
import { flagsFor } from "../flags.ts";
import { tripleOf } from "../target.ts";
import type { Language } from "./language.ts";
import type { DeviceLibraries } from "./rocm.ts";

/** The options of `compile`. */
export interface BuildOptions extends CompileOptions {
  /**
   * The default is what the sources and objects show. Name a host language to compile that part of its program which
   * is in `.c` or `.cpp` files.
   */
  readonly language?: Language | undefined;
  /** Builds kernels that are launched by name. C and C++ then need no `main`, and HIP and CUDA lose their host code. */
  readonly kernels?: boolean | undefined;
  /** Compiles in checks of array indices, which the emulator's check `bounds` reports. It also adds `-g`. */
  readonly checkBounds?: boolean | undefined;
}

/** How clang is run for one command. */
export interface Invocation {
  readonly clang: Clang;
  /** What was found for it on this machine, in words. */
  readonly uses: readonly string[];
  /** These flags come before the user's arguments, which win over them. */
  readonly defaults: readonly string[];
  /** The user's arguments, as clang needs them. */
  readonly args: readonly string[];
  /** These come after the user's arguments. */
  readonly libraries: readonly string[];
  /** Explains a failure whose cause clang's own text does not make plain. */
  explain?(output: string): string | undefined;
}

/** Plans a command in one language. It throws if something that the language needs is not installed. */
export type Frontend = (args: readonly string[], options: BuildOptions) => Invocation;

/** Refuses a target that is not AMD's, or that has no such wave size, and returns the clang to use. */
export function amdClang(name: string, options: BuildOptions): Clang {
  const { arch } = options;
  if (tripleOf(arch) !== "amdgcn-amd-amdhsa")
    throw new ToolchainError(
      "BAD_TARGET",
      `${name} is compiled only for AMD GPUs, such as gfx1030, and not for ${arch}.`,
    );
  const clang = options.clang ?? clangFor(arch);
  flagsFor(clang.release, options, undefined);
  return clang;
}

/** The flags that shape a code object. `isOld` says that what will load it knows only version 4. */
export function codeObjectFlags(
  options: BuildOptions,
  libraries: DeviceLibraries | undefined,
  isOld = false,
): string[] {
  const usual = isOld || libraries?.isRecent === false ? 4 : 5;
  return [
    "-O2",
    `-mcode-object-version=${options.codeObjectVersion ?? (options.arch.includes("-generic") ? 6 : usual)}`,
    ...(options.waveSize === 64 ? ["-mwavefrontsize64"] : []),
  ];
}

/** From release 22 clang leaves out these settings, which older device libraries still read. */
const OLD_SETTINGS = ["oclc_daz_opt_off.bc", "oclc_correctly_rounded_sqrt_on.bc"];

/** The flags that link the device libraries. */
export function libraryFlags({ release }: Clang, { folder }: DeviceLibraries): string[] {
  const settings = release < 22 ? [] : OLD_SETTINGS.map((name) => join(folder, name)).filter(existsSync);
  return [
    `--rocm-device-lib-path=${folder}`,
    ...settings.flatMap((path) => ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", path]),
    // The host's half of a program gets these flags too. It takes nothing from the files, but would warn of their target.
    ...(settings.length > 0 ? ["-Wno-linker-warnings"] : []),
  ];
}

/** The host's C++ and maths libraries, for the programs that turn out to need them. */
export const HOST_LIBRARIES = ["-Wl,--push-state,--as-needed", "-lstdc++", "-lm", "-Wl,--pop-state"];
