import { openDevice } from "@gpu/loader";
import { type CompileOptions, clangFor, compile, ToolchainError, tripleOf } from "@gpu/toolchain";
import type { BuildFlags } from "../../flags/build.ts";
import { abortOnSignals } from "../../signals.ts";
import { BuildDisplay } from "./display.ts";
import { ensureLibc } from "./libc.ts";

/** Clang itself gives this status for a program that does not compile. */
const COMPILE_ERROR_STATUS = 1;

async function targetOf(device: string | undefined): Promise<string> {
  using opened = await openDevice({ device });
  return opened.info.target;
}

/** Chooses the GPU and the clang, and sees that the libc is there. `device` is as for `--device`. */
export async function prepare(flags: BuildFlags, device?: string): Promise<CompileOptions> {
  const arch = flags.arch ?? (await targetOf(device));
  const clang = clangFor(arch, flags.release);
  if (flags.libc !== false) await ensureLibc(clang, tripleOf(arch), flags);
  return { ...flags, arch, clang };
}

/** Runs clang on this process's streams, and returns the exit status. */
export async function runClang(args: readonly string[], options: CompileOptions): Promise<number> {
  using display = new BuildDisplay();
  display.showTime("Compiling");
  try {
    await compile(args, { ...options, ...display.listeners, stdio: "inherit", signal: abortOnSignals() });
    return 0;
  } catch (error) {
    // Clang has said what is wrong.
    if (error instanceof ToolchainError && error.code === "TOOL_FAILED") return COMPILE_ERROR_STATUS;
    throw error;
  }
}
