/** Tells watchers of instructions, and probes of the dispatches and blocks that those run in. */

import type { Symbols } from "../diagnose/symbols.ts";
import { coordinates, type Dim3, sizeOfGroup } from "../grid.ts";
import type { MemoryInstruction } from "../isa/index.ts";
import { Field, Status } from "../layout.ts";
import type { Memory } from "../memory/memory.ts";
import type { Probe } from "../probes.ts";
import type { BlockState, DispatchState, Site, Violation } from "../watch.ts";
import { LiveWave } from "./live-wave.ts";
import type { Plan } from "./plan.ts";
import { type CodeSite, Sites } from "./sites.ts";
import { SpanFinder } from "./spans.ts";
import type { Wave } from "./wave.ts";

/** Who hears of one site. */
interface Hearers {
  readonly listeners: readonly ((wave: LiveWave) => void)[];
  readonly finders: readonly SpanFinder<LiveWave>[];
}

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
  readonly sites: Sites;
  readonly #memory: Memory;
  readonly #probes: readonly Probe[];
  readonly #symbols: Symbols;
  /** By the number of a site. */
  readonly #hearers: (Hearers | undefined)[] = [];
  readonly #views = new Map<number, LiveWave>();
  readonly #freeSlots: number[] = [];
  #recent: LiveWave | undefined;

  constructor(memory: Memory, symbols: Symbols, probes: readonly Probe[]) {
    this.sites = new Sites(memory);
    this.#memory = memory;
    this.#symbols = symbols;
    this.#probes = probes;
  }

  /** The view of the resident wave at an address. */
  viewOf(address: number): LiveWave {
    const recent = this.#recent;
    if (recent !== undefined && recent.address === address) return recent;
    this.#recent = this.#views.get(address);
    return this.#recent as LiveWave;
  }

  /** Tells of the instruction that a wave is about to run. */
  observe(address: number): void {
    const wave = this.viewOf(address);
    const site = this.sites.of(wave);
    if (!site) return;
    wave.site = site;
    const { listeners, finders } = this.#hearers[site.id] ?? this.#ask(site);
    for (let at = 0; at < listeners.length; at++) listeners[at]?.(wave);
    for (let at = 0; at < finders.length; at++) finders[at]?.find(wave);
  }

  globalSync(address: number, resource: number, phase: "signal" | "wait"): void {
    for (const probe of this.#probes) probe.watchGlobalSync?.(this.viewOf(address), resource, phase);
  }

  /** Finds the wave that is held after its store to a mailbox. */
  callerAt(mailbox: number): LiveWave | undefined {
    for (const wave of this.#views.values())
      if (wave.status === Status.waitingForHost && wave.getWide(Field.address) === mailbox) return wave;
    return undefined;
  }

  /** Asks whether a wave may go on without an access that it cannot make. */
  forgives(address: number, violation: Violation): boolean {
    return this.#probes.some((probe) => probe.forgive?.(this.viewOf(address), violation));
  }

  startDispatch(plan: Plan, packet: bigint): WatchedDispatch {
    const probes = this.#probes;
    const dispatch = this.#stateOf(plan, Number(packet));
    const blocks = new Map<Resident, BlockState>();
    for (const probe of probes) probe.dispatchStarted?.(dispatch);
    return {
      blockStarted: (group) => {
        const { waves, views, lds } = blocks.get(group) ?? this.#firstBlockIn(group, dispatch);
        const block = { dispatch, position: group.position, waves, views, lds };
        for (const view of views) (view as LiveWave).block = block;
        blocks.set(group, block);
        for (const probe of probes) probe.blockStarted?.(block);
      },
      blockEnded: (group) => {
        const block = blocks.get(group) as BlockState;
        for (const probe of probes) probe.blockEnded?.(block);
      },
      ended: () => {
        for (const { views } of blocks.values()) {
          for (const { id, slot } of views) {
            this.#views.delete(id);
            this.#freeSlots.push(slot);
          }
        }
        this.#recent = undefined;
        for (const probe of probes) probe.dispatchEnded?.(dispatch);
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
  #firstBlockIn({ position, waves, lds }: Resident, dispatch: DispatchState): BlockState {
    const views: LiveWave[] = [];
    const block = {
      dispatch,
      position,
      waves: waves.map(({ address }) => address),
      views,
      lds: this.#memory.bytes.subarray(lds, lds + dispatch.ldsBytes),
    };
    for (const wave of waves) {
      const view = new LiveWave(wave, this.sites, this.#freeSlots.pop() ?? this.#views.size, block);
      this.#views.set(wave.address, view);
      views.push(view);
    }
    return block;
  }

  #ask(site: CodeSite): Hearers {
    const { instruction } = site;
    const { flow, memory } = instruction.operation;
    const listeners: ((wave: LiveWave) => void)[] = this.#probes.flatMap(
      (probe) => probe.watch?.(site) ?? [],
    );
    if (flow === "call" || flow === "indirectCall") listeners.push((wave) => wave.willCall());
    const finders = instruction.kind === "memory" && memory ? this.#findersFor(site, instruction) : [];
    // An array with large holes would become a dictionary.
    while (this.#hearers.length < site.id) this.#hearers.push(undefined);
    this.#hearers[site.id] = { listeners, finders };
    return { listeners, finders };
  }

  #findersFor(site: Site, instruction: MemoryInstruction): SpanFinder<LiveWave>[] {
    const listeners = this.#probes.flatMap((probe) => probe.watchAccess?.(site) ?? []);
    const finders = listeners.length > 0 ? [new SpanFinder<LiveWave>(instruction, listeners)] : [];
    const { intoLds } = instruction;
    if (!intoLds) return finders;
    const { pc, generation, waveSize, counters, next, target } = site;
    const store: Site = {
      pc,
      instruction: intoLds,
      generation,
      waveSize,
      counters,
      next,
      target,
      at: (other) => site.at(other),
    };
    return [...finders, ...this.#findersFor(store, intoLds)];
  }
}
