/** What an access means for races, as far as machine code shows it. docs/internals/race-detection.md has the table. */

import type { DispatchState, MemoryInstruction, Site, Spans } from "@gpu/emulator";
import { isAcquire, isPoll, isVolatile, wakesHost } from "./idioms.ts";
import { type Changes, changesOf } from "./widening.ts";

/** These mark every atomic load and store with its scope, and have an instruction for a release to the device. */
const CDNA3: ReadonlySet<string> = new Set(["gfx942", "gfx950"]);

export const needsWriteBack = ({ generation }: DispatchState) => CDNA3.has(generation);

/** The updates that locks and flags are made of. The others count or accumulate. */
const LOCKING_UPDATE = /swap|^(and|or|xor)_/;

/** The kinds of traffic that a store can be. A load straight into LDS stores there as a load. */
export const Queue = { store: 0, lds: 1, load: 2 } as const;
export type Queue = (typeof Queue)[keyof typeof Queue];

/** One instruction's accesses to one space. */
export class Role {
  readonly action: Spans["action"];
  readonly writes: boolean;
  readonly isLds: boolean;
  readonly isScalar: boolean;
  readonly isCompareExchange: boolean;
  /** This is set for an update of a dword that may be meant for only some of its bytes. */
  readonly changes: Changes | undefined;
  /** The code shows that it is atomic. */
  isAtomic: boolean;
  /** It looks plain, but so does an atomic one on this target. */
  readonly mayBeAtomic: boolean;
  /** It looks plain, and has been seen to serve as an atomic. */
  servesAsAtomic = false;
  /** If it is atomic, that holds only against the waves of its own block. */
  readonly isNarrow: boolean;
  /** It reads past the caches that an acquire invalidates. */
  readonly bypassesCache: boolean;
  /** Where a plain store stays in flight until it is waited for. Any other access is complete at once. */
  readonly queue: Queue | undefined;
  /** The wave learns what the last writer had released. */
  observes: boolean;
  /** Whatever stores to a place that it reads is taken for a flag's atomic store. */
  readsFlags: boolean;

  /** With `distrustsVolatile`, a volatile load counts as plain unless it polls. A volatile store always does. */
  constructor(site: Site, { space, action }: Spans, dispatch: DispatchState, distrustsVolatile: boolean) {
    const instruction = site.instruction as MemoryInstruction;
    const { update = "" } = instruction.operation.memory ?? {};
    const { generation, blockSharesCache } = dispatch;
    const isLds = space === "lds";
    const isMarked = CDNA3.has(generation) || generation === "gfx12";
    // Where scopes are not marked as such, a hint that data is used only once sets the same bits. No load into LDS is atomic.
    const scope =
      (instruction.nonTemporal && !isMarked) || instruction.intoLds ? undefined : instruction.scope;
    const hidesBlockScope = isLds || (blockSharesCache && !CDNA3.has(generation));

    this.action = action;
    this.writes = action !== "load";
    this.isLds = isLds;
    this.isScalar = instruction.space === "scalar";
    this.isCompareExchange = update.startsWith("cmpswap");
    this.changes = changesOf(instruction);
    this.bypassesCache = scope === "device" || scope === "system";
    if (action === "atomic") {
      this.isAtomic = true;
      this.mayBeAtomic = false;
      this.isNarrow = generation === "gfx12" && !this.isScalar && !this.bypassesCache;
      this.observes = instruction.dst !== undefined;
      this.readsFlags = this.observes && (!isLds || LOCKING_UPDATE.test(update) || isPoll(site));
      return;
    }

    const isPlainVolatile = (this.writes || distrustsVolatile) && scope === "system" && isVolatile(site);
    const isShown = scope !== undefined && !isPlainVolatile;
    this.mayBeAtomic =
      !isShown &&
      !this.isScalar &&
      !instruction.intoLds &&
      (isPlainVolatile || hidesBlockScope || (this.writes && !isMarked));
    this.isAtomic = isShown || (this.mayBeAtomic && !this.writes && (isAcquire(site) || isPoll(site)));
    this.isNarrow = !this.bypassesCache && (isShown || !this.writes || isMarked);
    if (this.writes && !this.isAtomic && !this.isScalar) {
      // A cache that the whole block uses serves it in order.
      const outsideLds = blockSharesCache ? undefined : Queue.store;
      this.queue = instruction.intoLds ? Queue.load : isLds ? Queue.lds : outsideLds;
    }
    this.observes = this.isAtomic && !this.writes;
    this.servesAsAtomic = this.mayBeAtomic && this.writes && wakesHost(site);
    this.readsFlags = this.observes;
  }

  /** A load that looks plain has been seen to spin. */
  becomePoll(): void {
    this.isAtomic = true;
    this.servesAsAtomic = true;
    this.observes = true;
    this.readsFlags = true;
  }
}
