/** A probe in full: what it hears of waves, and of the blocks and allocations around them. */

import type { Dim3 } from "./grid.ts";
import type { WaveProbe } from "./probe.ts";

/** A block as it starts or ends. It is valid only during that call. */
export interface BlockState {
  readonly position: Dim3;
  /** The `id` of each of its waves. */
  readonly waves: readonly number[];
  /** Its LDS, which starts with whatever an earlier block left there. A probe may write to it. */
  readonly lds: Uint8Array;
}

/** Hears what a machine does. A machine that has probes runs on one thread, so that events have one order. */
export interface Probe extends WaveProbe {
  blockStarted?(block: BlockState): void;
  /** This is heard only of a block whose waves have all ended, and so not after a fault. */
  blockEnded?(block: BlockState): void;
  allocated?(address: bigint, size: number): void;
  freed?(address: bigint, size: number): void;
}

/** Its type makes the compiler check that no event is left out. */
const EVENTS: Record<keyof Probe, true> = {
  access: true,
  issue: true,
  wait: true,
  fence: true,
  barrier: true,
  call: true,
  return: true,
  blockStarted: true,
  blockEnded: true,
  allocated: true,
  freed: true,
};

/** One probe that passes each event to all of these, in their order. It has only the events that one of them has. */
export function combineProbes(probes: readonly Probe[]): Probe | undefined {
  if (probes.length < 2) return probes[0];
  const combined: Record<string, (...details: unknown[]) => void> = {};
  for (const event of Object.keys(EVENTS) as (keyof Probe)[]) {
    const listeners = probes.flatMap((probe) => probe[event]?.bind(probe) ?? []);
    if (listeners.length === 0) continue;
    combined[event] = (...details) => {
      for (const listener of listeners) Reflect.apply(listener, undefined, details);
    };
  }
  return combined;
}
