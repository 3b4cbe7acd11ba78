/**
 * The global wave sync: 64 counters that all of a machine's waves share, as barriers or as semaphores. A cooperative
 * launch sets one up in a kernel of its own, and its grid then meets there.
 */

import { Area, Field } from "../layout.ts";
import type { WaveProbe } from "../probe.ts";
import { PRECISE } from "../variant.ts";
import { stateOf } from "./observe.ts";
import type { Wave } from "./wave.ts";

export const GLOBAL_SYNC_RESOURCES = 64;

export const SyncAction = { init: 0, barrier: 1, post: 2, take: 3, releaseAll: 4 } as const;
export type SyncAction = (typeof SyncAction)[keyof typeof SyncAction];

/** Where translated code leaves its request in the wave. */
export const SyncRequest = {
  action: Field.transfer,
  resource: Field.transfer + 4,
  value: Field.transfer + 8,
} as const;

/** A resource is one dword. Its low half counts, and its high half goes up whenever all waiting waves are let go. */
const COUNT = 0xffff;
const NEXT_PHASE = 0x1_0000;

/** This is never zero, which stands for a wave that is not waiting. */
const phaseOf = (state: number): number => (state | COUNT) >>> 0;
const withCount = (state: number, count: number): number => (state & ~COUNT) | (count & COUNT);

/** What a request makes of a resource, and whether the wave must then wait. */
function outcome(action: SyncAction, state: number, value: number): { next: number; waits?: true } {
  const count = state & COUNT;
  switch (action) {
    case SyncAction.init:
      return { next: withCount(state, value) };
    case SyncAction.barrier:
      return count > 0 ? { next: state - 1, waits: true } : { next: withCount(state + NEXT_PHASE, value) };
    case SyncAction.post:
      return { next: withCount(state, count + value) };
    case SyncAction.take:
      return count > 0 ? { next: state - 1 } : { next: state, waits: true };
    case SyncAction.releaseAll:
      return { next: state + NEXT_PHASE };
  }
}

interface Listeners {
  readonly probe: WaveProbe | undefined;
  readonly watching:
    | { globalSync(wave: number, resource: number, phase: "signal" | "wait"): void }
    | undefined;
}

/** Makes the wave's request, or looks again at one that it waits on. `Field.awaitedPhase` says whether it still waits. */
export function serveGlobalSync(words: Uint32Array, wave: Wave, { probe, watching }: Listeners): void {
  const action = wave.get(SyncRequest.action) as SyncAction;
  const resource = wave.get(SyncRequest.resource);
  const cell = Area.globalSync / 4 + resource;
  const awaited = wave.get(Field.awaitedPhase);
  const tell = (phase: "signal" | "wait") => {
    if (wave.variant & PRECISE) probe?.globalSync?.(stateOf(wave), resource, phase);
    watching?.globalSync(wave.address, resource, phase);
  };

  const attempt = (): number => {
    for (;;) {
      const state = Atomics.load(words, cell);
      if (awaited && phaseOf(state) !== awaited) return 0;
      if (awaited && action === SyncAction.barrier) return awaited;
      const { next, waits } = outcome(action, state, wave.get(SyncRequest.value));
      if (Atomics.compareExchange(words, cell, state, next) === state) return waits ? phaseOf(state) : 0;
    }
  };

  if (!awaited && action !== SyncAction.take) tell("signal");
  const stillAwaited = attempt();
  wave.set(Field.awaitedPhase, stillAwaited);
  if (!stillAwaited && (action === SyncAction.barrier || action === SyncAction.take)) tell("wait");
}
