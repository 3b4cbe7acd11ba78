// What this machine can build in each language.
import { clangFor } from "../choose.ts";
import type { Clang } from "../clang.ts";
import { ToolchainError } from "../errors.ts";
import { FRONTENDS } from "./build.ts";
import type { BuildOptions } from "./frontend.ts";
import type { Language } from "./language.ts";
import { noDeviceLibraries } from "./rocm.ts";

/** How a language can be built on this machine. */
export interface LanguageSupport {
  readonly arch: string;
  readonly clang: Clang;
  /** The libraries that were found for it, in words. C and C++ have none. */
  readonly uses: readonly string[];
}

/**
 * Finds the first of `archs` for which `language` can be built with what is installed. If there is none, it throws the
 * error of the last, which says what to install.
 */
export function findSupport(
  language: Language,
  archs: readonly [string, ...string[]],
  options: Omit<BuildOptions, "arch"> = {},
): LanguageSupport {
  const [arch, next, ...rest] = archs;
  try {
    const frontend = FRONTENDS[language];
    if (!frontend) return { arch, clang: options.clang ?? clangFor(arch), uses: [] };
    const { clang, uses } = frontend([], { ...options, arch });
    // OpenCL compiles without its libraries, but few kernels link.
    if (uses.length === 0) throw noDeviceLibraries(arch);
    return { arch, clang, uses };
  } catch (error) {
    if (next === undefined || !(error instanceof ToolchainError)) throw error;
    return findSupport(language, [next, ...rest], options);
  }
}
