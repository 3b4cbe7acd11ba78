import { type CheckName, selectChecks } from "@gpu/check/report";
import { TestingError } from "../errors.ts";
import { HOST_FLAGS, type HostFlags } from "./host.ts";
import { type Flag, type FlagTable, takeFlag, valueFlag } from "./table.ts";
import { isBoolean, parseBoolean, parseBytes, parseCount } from "./values.ts";

/** How a program is launched. The names are those of the loader's options. */
export interface LaunchFlags {
  threads: [number, number, number];
  blocks: [number, number, number];
  kernels: string[];
  sharedBytes?: number;
  stackSize?: number;
  heapSize?: number;
  workers?: number;
  seed?: number;
  check?: CheckName[];
  /** The loader takes the lines of these files, as `suppressions`. */
  suppressionFiles?: string[];
}

/** The launch that no flag has changed: `main`, on one thread. */
export function defaultLaunchFlags(): LaunchFlags {
  return { threads: [1, 1, 1], blocks: [1, 1, 1], kernels: [] };
}

const axis = (extent: "threads" | "blocks", index: number): Flag<LaunchFlags> => ({
  set(flags, value, flag) {
    flags[extent][index] = parseCount(flag, value);
  },
});
const parseSize = (flag: string, text: string) => parseBytes(flag, text, 0);
const parseChecks = (flag: string, text: string) =>
  selectChecks(isBoolean(text) ? parseBoolean(flag, text) : text);

/** The flags that `gpu load` and a test's manifest share. */
export const LAUNCH_FLAGS: FlagTable<LaunchFlags> = {
  threads: axis("threads", 0),
  "threads-x": axis("threads", 0),
  "threads-y": axis("threads", 1),
  "threads-z": axis("threads", 2),
  blocks: axis("blocks", 0),
  "blocks-x": axis("blocks", 0),
  "blocks-y": axis("blocks", 1),
  "blocks-z": axis("blocks", 2),
  "shared-bytes": valueFlag("sharedBytes", parseSize),
  "stack-size": valueFlag("stackSize", parseSize),
  "heap-size": valueFlag("heapSize", parseSize),
  workers: valueFlag("workers", parseCount),
  seed: valueFlag("seed", (flag, text) => parseCount(flag, text, 0)),
  check: { ...valueFlag("check", parseChecks), isSwitch: true },
  suppressions: {
    set(flags, path) {
      flags.suppressionFiles = [...(flags.suppressionFiles ?? []), path];
    },
  },
  kernel: { set: (flags, name) => flags.kernels.push(name) },
};

/** The given flags that shape a launch. A host program launches its own kernels, so it can have none of them. */
export function imageFlagsIn({
  threads,
  blocks,
  kernels,
  sharedBytes,
  stackSize,
  heapSize,
}: LaunchFlags): string[] {
  const isGiven = {
    "--threads": threads.some((count) => count > 1),
    "--blocks": blocks.some((count) => count > 1),
    "--kernel": kernels.length > 0,
    "--shared-bytes": sharedBytes !== undefined,
    "--stack-size": stackSize !== undefined,
    "--heap-size": heapSize !== undefined,
  };
  return Object.entries(isGiven).flatMap(([flag, given]) => (given ? flag : []));
}

/** Reads a test's flags, all of which must be launch flags or a host program's. */
export function parseLaunchFlags(args: readonly string[]): LaunchFlags & HostFlags {
  const words = [...args];
  const flags: LaunchFlags & HostFlags = defaultLaunchFlags();
  const table = { ...LAUNCH_FLAGS, ...HOST_FLAGS };
  while (words.length > 0) {
    if (takeFlag<typeof flags>(words, table, flags)) continue;
    const known = Object.keys(table).map((name) => `--${name}`);
    throw new TestingError(
      "BAD_ARGUMENT",
      `${words[0]} is not a flag of a test. They are ${known.join(", ")}`,
    );
  }
  return flags;
}
