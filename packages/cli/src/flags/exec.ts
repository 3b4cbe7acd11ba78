// The flags that only a host program can have, and those that it cannot.
import { HOST_FLAGS, type HostFlags, hostFlagIn, imageFlagsIn, takeFlag } from "@gpu/testing/flags";
import { UsageError } from "../report.ts";
import { type LoadFlags, parseLoadFlags } from "./load.ts";

export type ExecFlags = LoadFlags & HostFlags;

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
  const given = hostFlagIn(flags);
  if (given) throw new UsageError(`${given} is for host programs, such as HIP's, and not for a GPU image`);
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
