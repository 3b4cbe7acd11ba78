/** Makes the environment in which a program finds this runtime in place of AMD's. */

import { closeSync, openSync } from "node:fs";
import { basename } from "node:path";
import { runtimeVariables } from "../installation.ts";
import { findLibrary } from "../library.ts";
import { type RuntimeSettings, Variable } from "../settings.ts";

type Variables = Readonly<Record<string, string | undefined>>;

/** Left alone, OpenMP and OpenACC run a region on the host when they find no GPU for it, and a test then passes. */
const NO_HOST_FALLBACK = { OMP_TARGET_OFFLOAD: "mandatory", ACC_DEVICE_TYPE: "radeon" };
/** LLVM's runtime keeps blocks in a pool of its own, which would hide overruns, uses after free and leaks. */
const NO_POOLING = { LIBOMPTARGET_MEMORY_MANAGER_THRESHOLD: "0" };
/** The GPU's memory lies in AddressSanitizer's shadow gap, and the preloaded library comes before its runtime. */
const ASAN_OPTIONS = "protect_shadow_gap=0:verify_asan_link_order=0";
/** The dynamic linker splits its lists at these or expands them, and has no way to quote them. */
const SPECIAL_TO_THE_LINKER = /[\s:;$]/;

/** The variables for a command. They hold for as long as this is not disposed of. */
export interface Environment extends Disposable {
  readonly variables: Variables;
}

/** Adds to `base`, whose own choices win wherever it makes one. */
export async function environmentFor(settings: RuntimeSettings, base: Variables): Promise<Environment> {
  const library = await findLibrary();
  const alias = SPECIAL_TO_THE_LINKER.test(library.folder) ? openSync(library.folder, "r") : undefined;
  const folder = alias === undefined ? library.folder : `/proc/${process.pid}/fd/${alias}`;
  const list = (...entries: (string | undefined)[]) => entries.filter(Boolean).join(":");
  const chosen = Object.entries(base).filter(([, value]) => value !== undefined);
  return {
    variables: {
      ...NO_HOST_FALLBACK,
      ...(!settings.slack && NO_POOLING),
      ...Object.fromEntries(chosen),
      ...runtimeVariables(settings),
      // A library's RPATH beats LD_LIBRARY_PATH, and LLVM opens the runtime by a name that is not the preloaded one.
      LD_PRELOAD: list(base.LD_PRELOAD, `${folder}/${basename(library.path)}`),
      LD_LIBRARY_PATH: list(folder, base.LD_LIBRARY_PATH),
      ASAN_OPTIONS: list(ASAN_OPTIONS, base.ASAN_OPTIONS),
    },
    [Symbol.dispose]() {
      if (alias !== undefined) closeSync(alias);
    },
  };
}

/** The variables that show a program only one of the machine's real GPUs. `index` counts those that this process sees. */
export function variablesForGpu(index: number): Record<string, string> {
  const visible = process.env.ROCR_VISIBLE_DEVICES?.split(",");
  return { ROCR_VISIBLE_DEVICES: visible?.[index] ?? `${index}` };
}

/** Whether `exec` started this process or an ancestor of it, so that its children find an emulated GPU too. */
export function isUnderExec(): boolean {
  return process.env[Variable.settings] !== undefined;
}
