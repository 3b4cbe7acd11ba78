/** The check `races`. docs/internals/race-detection.md explains the method. */

import type {
  AccessListener,
  BlockState,
  DispatchState,
  Fence,
  Listener,
  Site,
  Spans,
  WaveView,
} from "@gpu/emulator";
import type { Check, CheckContext } from "../check.ts";
import { Channels } from "./channels.ts";
import { Detector } from "./detector.ts";
import { History } from "./history.ts";
import { Judge } from "./judge.ts";
import { Block, Launch, type PastAccess, Wave } from "./order.ts";
import { RecentLoads } from "./recent-loads.ts";
import { Role } from "./role.ts";
import type { Shadow } from "./shadow.ts";

/** How many pages of each shadow can be found without a map. */
const RecentPages = { global: 4096, lds: 16 } as const;

/** What a block has while it runs. The next block in its slots takes it over. */
class Resident {
  readonly shadow: Shadow;
  /** Its releases through LDS, and those through global memory that reach no other block. */
  channels: Channels | undefined;

  constructor(shadow: Shadow) {
    this.shadow = shadow;
  }

  clear(): void {
    this.shadow.clear();
    this.channels = undefined;
  }
}

/** What is kept for the wave in one of the machine's slots. */
class Slot {
  readonly wave = new Wave();
  readonly loads = new RecentLoads();
  /** The first wave of a block lends this to them all. */
  ownResident: Resident | undefined;
  resident!: Resident;
}

export class Races implements Check {
  readonly ignoresArguments = true;
  readonly #isStrict: boolean;
  readonly #judge: Judge;
  /** Accesses to LDS are soon forgotten, so they have a history of their own, which stays small. */
  readonly #inLds: Detector;
  readonly #inGlobal: Detector;
  readonly #global: Shadow;
  readonly #launches = new Map<DispatchState, Launch>();
  readonly #slots: Slot[] = [];
  #channels = new Channels();
  #globalSync = new Channels();
  #launchTime = 0;
  #nextKey = 0;

  constructor(context: CheckContext) {
    this.#isStrict = context.checks.has("strict-races");
    this.#judge = new Judge(context, this.#isStrict);
    this.#inLds = new Detector(new History(context.budget), this.#judge, this.#isStrict);
    this.#inGlobal = new Detector(new History(context.budget), this.#judge, this.#isStrict);
    this.#global = this.#inGlobal.history.newShadow(RecentPages.global);
  }

  dispatchStarted(dispatch: DispatchState): void {
    this.#launches.set(dispatch, new Launch(dispatch, this.#launchTime++, this.#nextKey));
  }

  dispatchEnded(dispatch: DispatchState): void {
    const launch = this.#launches.get(dispatch) as Launch;
    launch.endedAt = this.#launchTime++;
    this.#launches.delete(dispatch);
    // A fault or a stop leaves blocks unfinished.
    for (const { wave, ownResident } of this.#slots) {
      if (wave.block.launch !== launch) continue;
      wave.end();
      ownResident?.clear();
    }
    if (this.#launches.size > 0) return;

    // All that has happened is before all that will.
    this.#judge.settle();
    this.#inLds.history.clear();
    this.#inGlobal.history.clear();
    this.#channels = new Channels();
    this.#globalSync = new Channels();
    this.#nextKey = 0;
  }

  blockStarted({ dispatch, position, views, lds }: BlockState): void {
    const block = new Block(this.#launches.get(dispatch) as Launch, position, lds, this.#nextKey);
    this.#nextKey += 1 + views.length;
    let resident: Resident | undefined;
    for (const view of views) {
      this.#slots[view.slot] ??= new Slot();
      const slot = this.#slotOf(view);
      resident ??= slot.ownResident ??= new Resident(this.#inLds.history.newShadow(RecentPages.lds));
      slot.resident = resident;
      slot.wave.start(block, view);
      slot.loads.interrupt();
      // The wave takes over the stacks of one that has ended.
      if (dispatch.stackBytes > 0) this.#global.forget(view.scratchAddress, dispatch.stackBytes * view.size);
    }
  }

  blockEnded({ views }: BlockState): void {
    this.#slotOf(views[0] as WaveView).resident.clear();
  }

  allocated(address: bigint, size: number): void {
    this.#global.forget(Number(address), size);
  }

  heapAllocated(address: number, size: number): void {
    this.#global.forget(address, size);
  }

  flush(): void {
    this.#judge.settle();
  }

  watch({ instruction }: Site): Listener | undefined {
    const { barrier, flow } = instruction.operation;
    if (instruction.kind === "fence") return this.#fenceListener(instruction.fence);
    if (barrier) {
      const [signals, waits] = [barrier.includes("signal"), barrier.includes("wait")];
      return (view) => {
        const { wave, loads } = this.#slotOf(view);
        if (signals) wave.signal();
        if (waits) wave.wait();
        loads.interrupt();
      };
    }
    return flow === "end" ? (view) => this.#slotOf(view).wave.end() : undefined;
  }

  watchAccess(site: Site): AccessListener | undefined {
    if (site.instruction.operation.memory?.space === "scratch") return undefined;
    let inLds: Role | undefined;
    let inGlobal: Role | undefined;
    return (view, spans) => {
      if (spans.space === "lds") {
        inLds ??= new Role(view.trace().site, spans, view.block.dispatch, this.#isStrict);
        this.#hear(view, spans, inLds);
      } else if (spans.space === "global") {
        inGlobal ??= new Role(view.trace().site, spans, view.block.dispatch, this.#isStrict);
        if (!(inGlobal.isScalar && isConstant(view.block.dispatch, spans))) this.#hear(view, spans, inGlobal);
      }
    };
  }

  /** The blocks of a cooperative launch each send one wave here. A fast block may be a whole round ahead of a slow one. */
  watchGlobalSync(view: WaveView, resource: number, phase: "signal" | "wait"): void {
    const { wave } = this.#slotOf(view);
    const { block } = wave;
    const channelOf = (round: number) => 4 * (2 * resource + (round % 2));
    wave.resume();
    if (phase === "signal") this.#globalSync.release(channelOf(block.gridRounds), wave);
    else wave.learn(this.#globalSync.read(channelOf(block.gridRounds++)));
  }

  #slotOf(view: WaveView): Slot {
    return this.#slots[view.slot] as Slot;
  }

  #fenceListener({ cache, scope, invalidates, writesBack }: Fence): Listener | undefined {
    if (cache !== "vector") return undefined;
    const isWide = scope === "device" || scope === "system";
    return (view) => {
      const { block } = this.#slotOf(view).wave;
      if (invalidates && isWide) block.hasAcquired = true;
      if (writesBack) block.noteWriteBack(isWide);
    };
  }

  #hear(view: WaveView, spans: Spans, role: Role): void {
    const slot = this.#slotOf(view);
    const { wave } = slot;
    const detector = role.isLds ? this.#inLds : this.#inGlobal;
    const shadow = role.isLds ? slot.resident.shadow : this.#global;
    const access = detector.history.take();
    access.trace = view.trace();
    access.role = role;
    access.bytes = spans.bytes;
    access.changedBits = role.changes?.(view);
    slot.loads.note(role, spans);
    wave.issue(access);
    // An atomic is checked before it learns anything, since in another schedule it would have come first.
    detector.visit(wave, access, spans, shadow);
    if (role.isAtomic) this.#synchronise(slot, access, spans, detector, shadow);
  }

  #synchronise(
    { wave, resident }: Slot,
    access: PastAccess,
    spans: Spans,
    detector: Detector,
    shadow: Shadow,
  ): void {
    const { observes, writes } = access.role;
    const { count, addresses, lengths, bytes, space } = spans;
    const address = count === 1 && lengths[0] === bytes ? addresses[0] : undefined;
    if (observes) {
      wave.learn(resident.channels?.read(address));
      if (space === "global") wave.learn(this.#channels.read(address));
      detector.observeStores(wave, access, spans, shadow);
    }
    if (!writes) return;
    if (space === "global" && wave.block.releasesWidely) {
      this.#channels.release(address, wave);
    } else {
      resident.channels ??= new Channels();
      resident.channels.release(address, wave);
    }
  }
}

const PACKET_BYTES = 64;

/** Every wave starts by reading its kernel's arguments and its packet, which no kernel may write. */
function isConstant(
  { argumentsAt, argumentBytes, packet }: DispatchState,
  { action, addresses }: Spans,
): boolean {
  const address = addresses[0] as number;
  const isArgument = address >= argumentsAt && address < argumentsAt + argumentBytes;
  return action === "load" && (isArgument || (address >= packet && address < packet + PACKET_BYTES));
}
