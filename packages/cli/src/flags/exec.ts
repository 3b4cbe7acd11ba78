// The flags that only a host program can have, and those that it cannot.
import {
  type FlagTable,
  imageFlagsIn,
  parseCount,
  switchFlag,
  takeFlag,
  valueFlag,
} from "@gpu/testing/flags";
import { UsageError } from "../report.ts";
import { type LoadFlags, parseLoadFlags } from "./load.ts";

export interface HostFlags {
  arch?: string;
  gpus?: number;
  slack?: boolean;
}

export type ExecFlags = LoadFlags & HostFlags;

export const HOST_FLAGS: FlagTable<HostFlags> = {
  arch: valueFlag("arch", (_flag, text) => text),
  gpus: valueFlag("gpus", parseCount),
  slack: switchFlag("slack"),
};

/** Reads `gpu load`'s flags and a host program's. Which of them apply is known only once the program is. */
export function parseExecFlags(
  args: readonly string[],
  command: string,
): { flags: ExecFlags; rest: string[] } {
  const host: HostFlags = {};
  const { flags, rest } = parseLoadFlags(args, command, (words) => takeFlag(words, HOST_FLAGS, host));
  return { flags: { ...flags, ...host }, rest };
}

export function refuseHostFlags(flags: ExecFlags): void {
  const given = Object.keys(HOST_FLAGS).find((name) => name in flags);
  if (given) throw new UsageError(`--${given} is for host programs, such as HIP's, and not for a GPU image`);
}

export function refuseImageFlags(flags: LoadFlags): void {
  const [given] = [
    ...imageFlagsIn(flags),
    ...(flags.sandbox === undefined ? [] : ["--sandbox"]),
    ...(flags.printResourceUsage ? ["--print-resource-usage"] : []),
  ];
  if (given)
    throw new UsageError(`${given} is for a GPU image, and not for a host program; see gpu exec --help`);
}
