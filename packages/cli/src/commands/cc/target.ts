// Settles what a command builds: its language, its GPU and its compiler.
import { type Destination, defaultArchs } from "@gpu/loader";
import { type BuildOptions, clangFor, findSupport, type Language, recognize } from "@gpu/toolchain";
import type { BuildFlags } from "../../flags/build.ts";
import { prepare } from "./build.ts";

/** Returns the options with which to compile `args`, once the libc is there if they need it. */
export async function planBuild(
  args: readonly string[],
  flags: BuildFlags,
  destination: Destination = {},
): Promise<BuildOptions & { language: Language }> {
  const recognized = recognize(args);
  const { language = recognized.language, release } = flags;
  const named = flags.arch ?? recognized.arch;
  const archs: [string, ...string[]] = named ? [named] : await defaultArchs(language, destination);
  if (language === "c" || language === "c++")
    return { ...(await prepare({ ...flags, arch: archs[0] })), language };

  const options = {
    ...flags,
    language,
    clang: release === undefined ? undefined : clangFor(archs[0], release),
  };
  const arch = archs.length === 1 ? archs[0] : findSupport(language, archs, options).arch;
  // An OpenMP program needs the libc only if its target regions call it, so that is built only when asked for.
  if (language === "openmp" && flags.buildLibc)
    await prepare({ ...flags, arch, release: findSupport(language, [arch], options).clang.release });
  return { ...options, arch };
}
