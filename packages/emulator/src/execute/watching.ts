/** Tells watchers of instructions, and probes of the dispatches and blocks that those run in. */

import type { Symbols } from "../diagnose/symbols.ts";
import { coordinates, type Dim3, sizeOfGroup } from "../grid.ts";
import type { MemoryInstruction } from "../isa/index.ts";
import { Field, HookNumber, Occasion, Status } from "../layout.ts";
import { Packet } from "../load/packet.ts";
import type { HostAddressSpace } from "../memory/address-space.ts";
import type { Memory } from "../memory/memory.ts";
import { hearsWaves, type Probe } from "../probes.ts";
import { Tracer } from "../trace/tracer.ts";
import { ISA_BITS } from "../variant.ts";
import type { BlockState, DispatchState, Site, Violation, WaveView } from "../watch.ts";
import { Hook, Hooks, type WaveListener } from "./hooks.ts";
import { LiveWave } from "./live-wave.ts";
import type { Plan } from "./plan.ts";
import { type CodeSite, Sites } from "./sites.ts";
import { SpanFinder } from "./spans.ts";
import type { Wave } from "./wave.ts";

// V8 folds a module's own constants into its code, but loads imported ones each time.
const VIEW = Field.view / 4;
const { run: RUN } = Occasion;
const { unknown: UNKNOWN } = HookNumber;

/** A workgroup in its slot. */
interface Resident {
  readonly position: Dim3;
  readonly waves: readonly Wave[];
  readonly lds: number;
}

/** What the scheduler and the dispatch report to. */
export interface WatchedDispatch {
  blockStarted(group: Resident): void;
  blockEnded(group: Resident): void;
  ended(): void;
}

export class Watching {
  readonly #memory: Memory;
  readonly #probes: readonly Probe[];
  readonly #symbols: Symbols;
  readonly #sites: Sites;
  readonly #hooks: Hooks;
  readonly #tracer: Tracer;
  /** Whether a probe hears every event, and not only those for which it has given a listener. */
  readonly #hearsAll: boolean;
  readonly #ignoresArguments: boolean;
  readonly #blockListeners: Record<"started" | "ended", readonly ((block: BlockState) => void)[]>;
  /** By their slots. */
  readonly #views: (LiveWave | undefined)[] = [];
  readonly #freeSlots: number[] = [];

  constructor(space: HostAddressSpace, symbols: Symbols, probes: readonly Probe[]) {
    this.#memory = space.memory;
    this.#symbols = symbols;
    this.#probes = probes;
    this.#sites = new Sites(space.memory);
    this.#hooks = new Hooks(space.memory);
    this.#tracer = new Tracer(space, probes);
    this.#blockListeners = {
      started: probes.flatMap((probe) => probe.blockStarted?.bind(probe) ?? []),
      ended: probes.flatMap((probe) => probe.blockEnded?.bind(probe) ?? []),
    };
    this.#hearsAll = probes.some(hearsWaves);
    this.#ignoresArguments =
      !this.#hearsAll &&
      probes.every(({ watch, watchAccess, ignoresArguments }) => ignoresArguments || !(watch || watchAccess));
  }

  /** Whether waves must run traced code. */
  get traces(): boolean {
    return this.#tracer.isNeeded;
  }

  /** Tells of what a wave is about to do. Precise code has looked up the number of the hook. */
  tell(address: number, occasion: Occasion, number: number): void {
    const wave = this.#viewOf(address);
    if (occasion === RUN) wave.withdrawRequest();
    const hook = number === UNKNOWN ? this.#findHook(wave, occasion) : this.#hooks.numbered(number);
    hook?.call(wave);
  }

  /** Probes will be asked about each instruction again. */
  forgetCode(): void {
    this.#sites.forgetAll();
    this.#hooks.forgetAll();
  }

  globalSync(address: number, resource: number, phase: "signal" | "wait"): void {
    for (const probe of this.#probes) probe.watchGlobalSync?.(this.#viewOf(address), resource, phase);
  }

  /** Finds the wave that is held after its store to a mailbox. */
  callerAt(mailbox: number): LiveWave | undefined {
    return this.#views.find(
      (wave) => wave?.status === Status.waitingForHost && wave.getWide(Field.address) === mailbox,
    );
  }

  /** Asks whether a wave may go on without an access that it cannot make. */
  forgives(address: number, violation: Violation): boolean {
    return this.#probes.some((probe) => probe.forgive?.(this.#viewOf(address), violation));
  }

  /** These two take the address of a block's first wave. */
  blockStarted(address: number): void {
    const first = this.#viewOf(address);
    const { dispatch, waves, views, lds } = first.block;
    const block = { dispatch, position: first.position, waves, views, lds };
    for (const view of views) (view as LiveWave).block = block;
    for (const listener of this.#blockListeners.started) listener(block);
  }

  blockEnded(address: number): void {
    const { block } = this.#viewOf(address);
    for (const listener of this.#blockListeners.ended) listener(block);
  }

  startDispatch(plan: Plan, packet: bigint): WatchedDispatch {
    const dispatch = this.#stateOf(plan, Number(packet));
    const seated = new Map<Resident, readonly WaveView[]>();
    const firstWaveOf = ({ waves }: Resident) => (waves[0] as Wave).address;
    for (const probe of this.#probes) probe.dispatchStarted?.(dispatch);
    return {
      blockStarted: (group) => {
        if (!seated.has(group)) seated.set(group, this.#makeViews(group, dispatch));
        this.blockStarted(firstWaveOf(group));
      },
      blockEnded: (group) => this.blockEnded(firstWaveOf(group)),
      ended: () => {
        for (const { slot } of [...seated.values()].flat()) {
          this.#views[slot] = undefined;
          this.#freeSlots.push(slot);
        }
        for (const probe of this.#probes) probe.dispatchEnded?.(dispatch);
      },
    };
  }

  #stateOf(plan: Plan, packet: number): DispatchState {
    const { generation, waveSize, descriptor, grid, groupSize, ldsBytes, stackBytes, blockSharesCache } =
      plan;
    const kernel = this.#symbols.kernelName(descriptor);
    return {
      kernel,
      generation,
      waveSize,
      packet,
      descriptor,
      grid,
      blockSize: groupSize,
      ldsBytes,
      stackBytes,
      argumentsAt: plan.argumentsAt,
      argumentBytes: plan.argumentBytes,
      blockSharesCache,
      locate: (block, thread, { stack }) => ({
        kernel,
        block,
        thread: coordinates(thread, sizeOfGroup(plan, block)),
        frames: stack.map((pc) => this.#symbols.frameAt(BigInt(pc))),
      }),
      view: (address, size) => {
        const found = this.#memory.view(address, size);
        return found && new Uint8Array(found.buffer, found.byteOffset, size);
      },
    };
  }

  /** The blocks that follow it in its slot take over its views. */
  #makeViews({ position, waves, lds }: Resident, dispatch: DispatchState): LiveWave[] {
    const views: LiveWave[] = [];
    const block = {
      dispatch,
      position,
      waves: waves.map(({ address }) => address),
      views,
      lds: this.#memory.bytes.subarray(lds, lds + dispatch.ldsBytes),
    };
    for (const wave of waves) {
      const slot = this.#freeSlots.pop() ?? this.#views.length;
      const view = new LiveWave(wave, this.#sites, slot, block, this.#tracer.announcements);
      const ignores = Number(this.#ignoresArguments);
      view.leaveUnheard(Field.unheardArguments, dispatch.argumentsAt, ignores * dispatch.argumentBytes);
      view.leaveUnheard(Field.unheardPacket, dispatch.packet, ignores * Packet.bytes);
      this.#views[slot] = view;
      views.push(view);
    }
    return views;
  }

  #viewOf(address: number): LiveWave {
    return this.#views[this.#memory.words[(address >>> 2) + VIEW] as number] as LiveWave;
  }

  #findHook(wave: LiveWave, occasion: Occasion): Hook | undefined {
    const site = this.#sites.at(wave.pc, wave.variant);
    if (!site) return undefined;
    if (occasion === Occasion.instruction)
      return this.#hooks.enter(site, { occasion, variant: wave.variant & ISA_BITS, length: 0 }, () =>
        this.#ask(site),
      );
    const key = { occasion, variant: wave.variant, length: wave.get(Field.request) };
    return this.#hooks.enter(site, key, () => new Hook(site, this.#tracer.listenersFor(site, key)));
  }

  #ask(site: CodeSite): Hook {
    const { instruction } = site;
    const { kind, flow, memory } = instruction.operation;
    const listeners: WaveListener[] = this.#probes.flatMap((probe) => probe.watch?.(site) ?? []);
    if (flow === "call" || flow === "indirectCall") listeners.push((wave) => wave.willCall());
    const finder = instruction.kind === "memory" && memory ? this.#finderFor(site, instruction) : undefined;
    // The search for deadlocks listens in on accesses and barriers, and a fault is reported at the last site that was heard.
    const isIdle = listeners.length === 0 && !memory && kind !== "control" && !this.#hearsAll;
    return new Hook(site, listeners, finder, isIdle);
  }

  #finderFor(site: Site, instruction: MemoryInstruction): SpanFinder<LiveWave> | undefined {
    const listeners = this.#probes.flatMap((probe) => probe.watchAccess?.(site) ?? []);
    const { intoLds } = instruction;
    const second = intoLds && this.#finderFor(withInstruction(site, intoLds), intoLds);
    return listeners.length > 0
      ? new SpanFinder(this.#memory, { instruction, waveSize: site.waveSize }, listeners, second)
      : second;
  }
}

function withInstruction(site: Site, instruction: MemoryInstruction): Site {
  const { pc, generation, waveSize, counters, next, target } = site;
  return { pc, instruction, generation, waveSize, counters, next, target, at: (other) => site.at(other) };
}
