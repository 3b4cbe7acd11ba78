// The sources after a whole C or C++ program are its arguments, as they would be for one that counts their lines.
import type { Destination } from "@gpu/loader";
import { type BuildOptions, compile, findLibc, recognize, ToolchainError, tripleOf } from "@gpu/toolchain";
import type { BuildFlags } from "../../flags/build.ts";
import { stderr } from "../../output/streams.ts";
import { planBuild } from "../cc/target.ts";

/** Whether to try the first source by itself. `alone` are clang's arguments for that, and `together` for all of them. */
export async function mayLinkAlone(
  alone: readonly string[],
  together: readonly string[],
  flags: BuildFlags,
  destination: Destination,
): Promise<boolean> {
  if ((flags.language ?? recognize(alone).language) !== "c") return false;
  if (flags.language || recognize(together).language === "c") return true;
  // A host program has no use for the libc, so that is not built just to find out.
  const { arch, clang } = await planBuild(alone, { ...flags, libc: false }, destination);
  return clang !== undefined && findLibc(clang, tripleOf(arch)) !== undefined;
}

/** Builds in silence unless it succeeds. */
export async function linksAlone(args: readonly string[], options: BuildOptions): Promise<boolean> {
  try {
    const warnings = await compile(args, options);
    if (warnings) stderr.write(`${warnings}\n`);
    return true;
  } catch (error) {
    if (error instanceof ToolchainError && error.code === "TOOL_FAILED") return false;
    throw error;
  }
}
