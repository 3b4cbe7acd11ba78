/** What callers may ask of `exec`. */

import type { ChildProcess } from "node:child_process";
import { inspect } from "node:util";
import { VirtualHsaError } from "../error.ts";
import type { RuntimeRecord } from "../records.ts";
import type { RuntimeSettings } from "../settings.ts";

/** The settings that go to the runtime as they are. */
export type GpuOptions = Omit<RuntimeSettings, "timeout" | "reportSocket">;

/** Where a command's streams lead, and what it starts with. */
export interface CommandOptions {
  readonly cwd?: string | undefined;
  /** The command's whole environment. The default is this process's. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  /** `capture`, the default, puts the output in the result. `inherit` shares this process's streams and terminal. */
  readonly stdio?: "capture" | "inherit" | undefined;
  /** With `capture`, this is all of stdin. The default is none. */
  readonly stdin?: string | Uint8Array | undefined;
  /** With `capture`, this takes the output as it comes, and the result then has none. */
  readonly onOutput?: ((bytes: Buffer, stream: "stdout" | "stderr") => void) | undefined;
  /** These are open descriptors from 3 up, which the command gets under the same numbers. */
  readonly descriptors?: readonly number[] | undefined;
  /** Hears of the command's process as soon as there is one, for example to send it signals. */
  readonly onSpawn?: ((child: ChildProcess) => void) | undefined;
}

/** The options of {@link exec}. */
export interface ExecOptions extends GpuOptions, CommandOptions {
  /** With false, the command gets the machine's own HSA runtime and GPUs, and the emulator's options mean nothing. */
  readonly emulate?: boolean | undefined;
  /** Ends the command and all that it started after this long, with status 124. */
  readonly timeoutMs?: number | undefined;
  /** Ends them at once, with status 130. */
  readonly signal?: AbortSignal | undefined;
  /** Hears each record as it comes. An exception in it ends the command, and is rethrown. */
  readonly onRecord?: ((record: RuntimeRecord, pid: number) => void) | undefined;
}

const MOST_GPUS = 16;

const isWhole = (value: unknown, least: number, most = Number.MAX_SAFE_INTEGER) =>
  Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
const isText = (value: unknown) => typeof value === "string" && !value.includes("\0");

function demand(what: string, value: unknown, expected: string, holds: boolean): void {
  if (holds) return;
  throw new VirtualHsaError(
    "BAD_ARGUMENT",
    `${what} must be ${expected}, not ${inspect(value, { depth: 1 })}`,
  );
}

/** Refuses now what would otherwise fail later, in a process that the caller cannot see. */
export async function checkArguments(
  command: string,
  args: readonly string[],
  options: ExecOptions,
): Promise<void> {
  demand("the command", command, "a program's name or path", isText(command) && command !== "");
  demand("the arguments", args, "an array of strings", Array.isArray(args) && args.every(isText));
  demand("the options", options, "an object", typeof options === "object" && options !== null);
  const { arch, gpus = 1, workers = 1, seed = 0, timeoutMs = 1, stdio = "capture" } = options;
  demand("`gpus`", gpus, `a whole number from 1 to ${MOST_GPUS}`, isWhole(gpus, 1, MOST_GPUS));
  demand("`workers`", workers, "a whole number from 1 up", isWhole(workers, 1));
  demand("`seed`", seed, "a whole number from 0 up", isWhole(seed, 0));
  demand("`timeoutMs`", timeoutMs, "a number above 0", typeof timeoutMs === "number" && timeoutMs > 0);
  demand("`stdio`", stdio, '"capture" or "inherit"', stdio === "capture" || stdio === "inherit");
  if (arch !== undefined) (await import("./target.ts")).parseArch(arch);
}

/** Picks out what the runtime needs to know. */
export function gpuOptionsOf({
  arch,
  gpus,
  workers,
  seed,
  slack,
  trace,
  leakCheck,
}: ExecOptions): GpuOptions {
  return { arch, gpus, workers, seed, slack, trace, leakCheck };
}
