/** A probe in full: what it hears of waves, and of the blocks and allocations around them. */

import type { WaveProbe } from "./probe.ts";
import type { RunWatcher } from "./trace/run.ts";
import type { BlockState, DispatchState, Watcher } from "./watch.ts";

/** What the host says of a block that it allocates. It matters only to probes. */
export interface AllocationOptions {
  /** The host takes a new `view` whenever it touches the block, so probes hear of all that it may write there. */
  readonly isPrivate?: boolean;
}

/** Hears what a machine does. A machine that has probes runs on one thread, so that events have one order. */
export interface Probe extends WaveProbe, Watcher, RunWatcher {
  /** A kernel is about to start its first block. */
  dispatchStarted?(dispatch: DispatchState): void;
  /** This is also heard of a dispatch that has faulted or was stopped. */
  dispatchEnded?(dispatch: DispatchState): void;
  /** A block has become resident, and none of its waves has run yet. */
  blockStarted?(block: BlockState): void;
  /** This is heard only of a block whose waves have all ended, and so not after a fault. */
  blockEnded?(block: BlockState): void;
  /** The blocks of a `Heap` are private. */
  allocated?(address: bigint, size: number, options: AllocationOptions): void;
  /** A block of memory has been freed. */
  freed?(address: bigint, size: number): void;
  /** The host has taken a view of these bytes, through which it may read or write them. */
  viewed?(address: bigint, size: number): void;
  /** Waves will store to these bytes to call the host. */
  mailboxesMarked?(address: bigint, size: number): void;
}

/** The types of these two make the compiler check that no event is left out. */
const WAVE_EVENTS: Record<keyof WaveProbe, true> = {
  access: true,
  issue: true,
  wait: true,
  fence: true,
  barrier: true,
  globalSync: true,
  call: true,
  return: true,
};
const EVENTS: Record<Exclude<keyof Probe, keyof Watcher | keyof RunWatcher>, true> = {
  ...WAVE_EVENTS,
  dispatchStarted: true,
  dispatchEnded: true,
  blockStarted: true,
  blockEnded: true,
  allocated: true,
  freed: true,
  viewed: true,
  mailboxesMarked: true,
};

/** Whether a probe has any of the events for which the wave and its access are copied into objects. */
export const hearsWaves = (probe: Probe): boolean => Object.keys(WAVE_EVENTS).some((event) => event in probe);

/** One probe that passes each event to all of these, in their order. It has only the events that one of them has. */
export function combineProbes(probes: readonly Probe[]): Probe | undefined {
  if (probes.length < 2) return probes[0];
  const combined: Record<string, (...details: unknown[]) => void> = {};
  for (const event of Object.keys(EVENTS) as (keyof typeof EVENTS)[]) {
    const listeners = probes.flatMap((probe) => probe[event]?.bind(probe) ?? []);
    if (listeners.length === 0) continue;
    combined[event] = (...details) => {
      for (const listener of listeners) Reflect.apply(listener, undefined, details);
    };
  }
  return combined;
}
