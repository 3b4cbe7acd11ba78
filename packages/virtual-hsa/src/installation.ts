/** Where the runtime's two halves are, and how a program is told of them. */

import { fileURLToPath } from "node:url";
import { type RuntimeSettings, Variable } from "./settings.ts";

export const LIBRARY_NAME = "libhsa-runtime64.so.1";

/** The files of the C library. */
export interface NativeLibrary {
  /** The path of `libhsa-runtime64.so.1`, for `LD_PRELOAD`. */
  readonly path: string;
  /** Its folder, for `LD_LIBRARY_PATH`. It also has `libhsa-runtime64.so`, which LLVM's runtime opens by that name. */
  readonly folder: string;
  /** Whether it came with the package, or was compiled on this machine. */
  readonly origin: "prebuilt" | "compiled";
}

/** The variables that the library needs in the program's environment, besides those of the dynamic linker. */
export function runtimeVariables(settings: RuntimeSettings): Record<string, string> {
  const libraryPath = process.env.LD_LIBRARY_PATH;
  return {
    [Variable.node]: process.execPath,
    ...(libraryPath && { [Variable.nodeLibraryPath]: libraryPath }),
    [Variable.server]: fileURLToPath(new URL("./hsa-server-worker.js", import.meta.url)),
    [Variable.settings]: JSON.stringify(settings),
  };
}
