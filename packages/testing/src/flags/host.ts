import { type FlagTable, switchFlag, valueFlag } from "./table.ts";
import { parseCount } from "./values.ts";

/** Shapes the GPU that a HIP or OpenMP program sees. The names are those of `exec`'s options. */
export interface HostFlags {
  arch?: string;
  gpus?: number;
  slack?: boolean;
}

/** The flags that only a host program can have. */
export const HOST_FLAGS: FlagTable<HostFlags> = {
  arch: valueFlag("arch", (_flag, text) => text),
  gpus: valueFlag("gpus", parseCount),
  slack: switchFlag("slack"),
};

/** The first of those flags that is given, with its dashes. */
export function hostFlagIn(flags: HostFlags): string | undefined {
  const given = Object.keys(HOST_FLAGS).find((name) => name in flags);
  return given && `--${given}`;
}
