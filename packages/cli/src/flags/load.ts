// The flags of the commands that run a program: a test's launch flags, and those that only a command can have.
import {
  defaultLaunchFlags,
  type FlagTable,
  LAUNCH_FLAGS,
  type LaunchFlags,
  parseCount,
  parseSeconds,
  switchFlag,
  takeFlag,
  valueFlag,
} from "@gpu/testing/flags";
import { UsageError } from "../report.ts";
import { refuseDetachedChecks } from "./check.ts";

const DEFAULT_SLOTS = 4;

export interface LoadFlags extends LaunchFlags {
  /** `kernel` is an index into `kernels`. */
  kernelArguments: { kernel: number; text: string }[];
  env: string[];
  slots: number;
  device?: string;
  timeoutSeconds?: number;
  sandbox?: string;
  trace?: string;
  /** Where to write the findings. */
  json?: string;
  sarif?: string;
  /** Where to write the lcov file, and the profile. */
  coverage?: string;
  profile?: string;
  stats?: boolean;
  leakCheck?: boolean;
  printResourceUsage?: boolean;
  noParallelism?: boolean;
  help?: boolean;
  version?: boolean;
}

const asText = (_flag: string, text: string) => text;

const LOAD_FLAGS: FlagTable<LoadFlags> = {
  ...LAUNCH_FLAGS,
  device: valueFlag("device", asText),
  timeout: valueFlag("timeoutSeconds", parseSeconds),
  slots: valueFlag("slots", (flag, text) => parseCount(flag, text, 0)),
  sandbox: valueFlag("sandbox", asText),
  trace: valueFlag("trace", asText),
  json: valueFlag("json", asText),
  sarif: valueFlag("sarif", asText),
  coverage: valueFlag("coverage", asText),
  profile: valueFlag("profile", asText),
  env: { set: (flags, entry) => flags.env.push(entry) },
  arg: {
    set({ kernels, kernelArguments }, text) {
      if (kernels.length === 0)
        throw new UsageError("--arg belongs to the --kernel before it, and there is none");
      kernelArguments.push({ kernel: kernels.length - 1, text });
    },
  },
  "print-resource-usage": switchFlag("printResourceUsage"),
  "no-parallelism": switchFlag("noParallelism"),
  stats: switchFlag("stats"),
  "leak-check": switchFlag("leakCheck"),
  help: switchFlag("help"),
  h: switchFlag("help"),
  version: switchFlag("version"),
};

/**
 * Flags end at the image, so `rest` is that and the program's own arguments. `takeOther` is offered each flag that
 * is not `gpu load`'s, and returns whether it has taken that off the front of the words.
 */
export function parseLoadFlags(
  args: readonly string[],
  command = "load",
  takeOther?: (words: string[]) => boolean,
): { flags: LoadFlags; rest: string[] } {
  const flags: LoadFlags = { ...defaultLaunchFlags(), kernelArguments: [], env: [], slots: DEFAULT_SLOTS };
  const rest = [...args];
  while (/^-./s.test(rest[0] ?? "")) {
    if (rest[0] === "--") return { flags, rest: rest.slice(1) };
    if (takeFlag(rest, LOAD_FLAGS, flags) || takeOther?.(rest)) continue;
    throw new UsageError(`unknown flag ${JSON.stringify(rest[0])}; see gpu ${command} --help`);
  }
  refuseDetachedChecks(args.slice(0, args.length - rest.length + 1));
  return { flags, rest };
}
