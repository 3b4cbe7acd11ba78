// Settles what a command builds: its language, its GPU and its compiler.
import { openDevice } from "@gpu/loader";
import { type BuildOptions, clangFor, findSupport, type Language, recognize, tripleOf } from "@gpu/toolchain";
import type { BuildFlags } from "../../flags/build.ts";
import { prepare } from "./build.ts";

/** Every release of HIP knows this GPU, and it is the emulator's default. */
export const USUAL_ARCH = "gfx1030";

/** Only this generation's machine code shows the scope of every atomic and fence, so a check finds most on it. */
export const REVEALING_ARCH = "gfx1201";

/** Where the program is going to run. */
export interface Destination {
  /** As for `--device`. */
  readonly device?: string | undefined;
  readonly isChecked?: boolean | undefined;
}

/** The GPUs to build for, best first, when the user names none. */
async function candidates(language: Language, destination: Destination): Promise<[string, ...string[]]> {
  if (destination.isChecked) return [REVEALING_ARCH, USUAL_ARCH];
  using opened = await openDevice({ device: destination.device });
  const { target, emulated } = opened.info;
  const isNamed = Boolean(destination.device ?? process.env.GPU_DEVICE);
  // CUDA source is built only to be tested, so it always gets the target that suits checks.
  if (language === "cuda" && (emulated || !(isNamed || /^gfx1\d/.test(target))))
    return [REVEALING_ARCH, USUAL_ARCH];
  const needsAmd = language !== "c" && language !== "c++";
  return needsAmd && !isNamed && tripleOf(target) !== "amdgcn-amd-amdhsa" ? [USUAL_ARCH] : [target];
}

/** Returns the options with which to compile `args`, once the libc is there if they need it. */
export async function planBuild(
  args: readonly string[],
  flags: BuildFlags,
  destination: Destination = {},
): Promise<BuildOptions & { language: Language }> {
  const recognized = recognize(args);
  const { language = recognized.language, release } = flags;
  const named = flags.arch ?? recognized.arch;
  const archs: [string, ...string[]] = named ? [named] : await candidates(language, destination);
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
