import type { CheckOptions } from "@gpu/check/report";

/** What a launcher asks of the runtime. It travels in the environment, so every descendant of the program has it. */
export interface RuntimeSettings extends CheckOptions {
  /** The GPUs' target, such as `gfx1030` or `gfx90a:xnack+`. By default each process gets one that its code runs on. */
  readonly arch?: string | undefined;
  /** How many GPUs each process sees. The default is 1. */
  readonly gpus?: number | undefined;
  /** How many threads may run workgroups. The default is one for each core. */
  readonly workers?: number | undefined;
  /** Runs each kernel on one thread, with an order of waves drawn from this. */
  readonly seed?: number | undefined;
  /** Rounds allocations up to whole pages, as hardware does, so that a small overrun does not fault. */
  readonly slack?: boolean | undefined;
  /** When a process must end, in the terms of `Date.now()`, and the limit that this came from. */
  readonly timeout?: { readonly deadline: number; readonly seconds: number } | undefined;
  /** Sends a record for each kernel, copy and allocation. */
  readonly trace?: boolean | undefined;
  /** Lists the blocks that the program never freed in the `end` record. */
  readonly leakCheck?: boolean | undefined;
  /** The path of a Unix socket. Each GPU process connects to it, and writes its records there as lines of JSON. */
  readonly reportSocket?: string | undefined;
}

/** The variables through which the library finds the server, and the server its settings. */
export const Variable = {
  node: "GPU_EXEC_NODE",
  nodeLibraryPath: "GPU_EXEC_LD_LIBRARY_PATH",
  server: "GPU_EXEC_SERVER",
  settings: "GPU_EXEC_SETTINGS",
} as const;
