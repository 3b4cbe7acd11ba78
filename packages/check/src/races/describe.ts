/** Puts a race into words, with the likely remedy. */

import type { Draft } from "../collector.ts";
import type { MemoryView } from "../heap/memory-view.ts";
import { describeAccess, hex } from "../report/words.ts";
import type { Conflict } from "./conflict.ts";
import type { PastAccess } from "./order.ts";

interface Cause {
  /** Completes "two ...". */
  readonly who: string;
  readonly lack: string;
  readonly remedy: string;
}

const CAUSES = {
  instruction: {
    who: "lanes of one wave",
    lack: "in one instruction",
    remedy: "let only one thread write there, or use an atomic",
  },
  lanes: {
    who: "lanes of one wave",
    lack: "with no barrier between them",
    remedy: "put a barrier between the accesses, or use atomics; machine code does not show a __syncwarp()",
  },
  block: {
    who: "threads of one block",
    lack: "with no barrier between them",
    remedy: "put a barrier, such as __syncthreads(), between the accesses, or make both of them atomic",
  },
  bareBarrier: {
    who: "threads of one block",
    lack: "across a barrier that did not wait for the write",
    remedy:
      "put a release fence for this memory before the barrier and an acquire after it, as __syncthreads() does",
  },
  narrowAtomic: {
    who: "blocks",
    lack: "with an atomic whose scope is one block",
    remedy: "give the atomic the scope of the device",
  },
  noAcquire: {
    who: "blocks",
    lack: "after a hand-off that has no acquire for the device",
    remedy: "read the flag with an acquire of the device's scope, or follow that read with __threadfence()",
  },
  noRelease: {
    who: "blocks",
    lack: "with no release and acquire between them",
    remedy:
      "write the flag with a release of the device's scope, after the data, or put __threadfence() before it",
  },
  blocks: {
    who: "blocks",
    lack: "with nothing to order them",
    remedy: "no barrier reaches across blocks: make both accesses atomic, or move one to a later launch",
  },
  launches: {
    who: "kernels that run at the same time",
    lack: "with nothing to order them",
    remedy: "launch them on one stream, or make one wait for the other",
  },
} as const satisfies Record<string, Cause>;

function causeOf({ wave, access, earlier }: Conflict): Cause {
  if (earlier === access) return CAUSES.instruction;
  if (earlier.key === access.key) return CAUSES.lanes;
  if (earlier.block === access.block)
    return earlier.arrivals < access.passed ? CAUSES.bareBarrier : CAUSES.block;
  if (earlier.block.launch !== access.block.launch) return CAUSES.launches;
  if ([access, earlier].some(({ role }) => role.isAtomic && role.isNarrow)) return CAUSES.narrowAtomic;
  if (wave.hasHeardOf(earlier)) return CAUSES.noAcquire;
  return wave.hasReadFlag ? CAUSES.noRelease : CAUSES.blocks;
}

function actionOf({ role, bytes }: PastAccess): string {
  const action = describeAccess(role.action, bytes);
  return role.isAtomic && role.action !== "atomic" ? `atomic ${action}` : action;
}

function locate({ block, waveIndex, trace }: PastAccess, lane: number) {
  const { state } = block.launch;
  return state.locate(block.position, waveIndex * state.waveSize + lane, trace);
}

export function describeRace(conflict: Conflict, memory: MemoryView): Draft {
  const { access, lane, earlier, earlierLane, spans, overlap } = conflict;
  const { who, lack, remedy } = causeOf(conflict);
  const isLds = spans.space === "lds";
  const verbs = access.role.writes && earlier.role.writes ? "write" : "read and write";
  return {
    kind: "data-race",
    message: `two ${who} ${verbs} the same ${isLds ? `LDS, at offset ${hex(overlap.address)},` : "global memory"} ${lack}`,
    sites: [
      { action: actionOf(access), location: locate(access, lane) },
      {
        action: `${earlier === access ? "other" : "earlier"} ${actionOf(earlier)}`,
        location: locate(earlier, earlierLane),
      },
    ],
    address: BigInt(overlap.address),
    object: isLds ? undefined : memory.objectAt(overlap.address),
    remedy,
  };
}
