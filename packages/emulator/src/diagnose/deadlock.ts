/**
 * Finds out whether resident workgroups can get any further. It runs their waves a step at a time, under a probe.
 * A wave that returns to an earlier state will do so for ever, unless memory changes. So if no store changes memory, and
 * every wave either repeats or waits at a barrier for one that does, no order of the waves can end the kernel.
 */

import type { Core } from "../execute/core.ts";
import type { Wave } from "../execute/wave.ts";
import { Field, Status } from "../layout.ts";
import type { Access, Place, WaveState } from "../probe.ts";
import { combineProbes, type Probe } from "../probes.ts";
import type { Scheduler } from "../schedule/scheduler.ts";
import type { Workgroup } from "../schedule/workgroup.ts";
import { PRECISE } from "../variant.ts";
import { LoopWatch } from "./loop-watch.ts";

/** A wave that has not repeated within this many steps is taken to be computing. A step ends at a backward branch. */
const MAX_STEPS = 256;
/** A wave that has slept this often between looks at the same memory is taken to be polling it. */
const POLLS = 16;

export interface Loop {
  /** The shared memory that the wave reads on its way round, and where it does so. */
  readonly reads: readonly Place[];
  readonly stack: readonly bigint[] | undefined;
}

export interface Deadlock {
  /** It is false if some wave counts while it polls, so that it might give up. */
  readonly isCertain: boolean;
  /** The waves that loop, by their addresses. The others wait at barriers. */
  readonly loops: ReadonlyMap<number, Loop>;
}

/** Returns nothing if some wave is getting somewhere. No other thread may run the waves meanwhile. */
export function findDeadlock(core: Core, scheduler: Scheduler): Deadlock | undefined {
  const groups = scheduler.residentGroups;
  // A step under a probe can take a millisecond, so the waves must first seem to loop by their registers alone.
  if (!groups.every((group) => new GroupTrial(core, scheduler, group, false).run())) return undefined;

  const loops = new Map<number, Loop>();
  let isCertain = true;
  const { probe } = core;
  try {
    for (const group of groups) {
      const trial = new GroupTrial(core, scheduler, group, true);
      core.probe = combineProbes(probe ? [probe, trial] : [trial]);
      const looping = trial.run();
      if (!looping) return undefined;
      isCertain &&= looping.every((watch) => watch.hasRepeated);
      for (const { wave, reads, poll } of looping)
        loops.set(wave.address, { reads: [...reads.values()], stack: poll?.stack });
    }
  } finally {
    core.probe = probe;
  }
  return loops.size > 0 ? { isCertain, loops } : undefined;
}

/** Steps the waves of one workgroup. It is also the probe that hears their accesses, if it `seesMemory`. */
class GroupTrial implements Probe {
  readonly #core: Core;
  readonly #scheduler: Scheduler;
  readonly #group: Workgroup;
  readonly #seesMemory: boolean;
  readonly #watches: Map<number, LoopWatch>;
  /** The bytes that the last store was about to write to, and what they held. */
  #stored: { readonly now: Uint8Array; readonly before: Uint8Array }[] = [];
  #hasChangedMemory = false;

  constructor(core: Core, scheduler: Scheduler, group: Workgroup, seesMemory: boolean) {
    this.#core = core;
    this.#scheduler = scheduler;
    this.#group = group;
    this.#seesMemory = seesMemory;
    this.#watches = new Map(
      group.livingWaves.map((wave) => [wave.address, new LoopWatch(core.memory, wave)]),
    );
  }

  /** Returns the waves that loop, if all the others wait for them at a barrier. */
  run(): LoopWatch[] | undefined {
    const watches = [...this.#watches.values()];
    for (let rounds = 0; rounds < MAX_STEPS; rounds++) {
      for (const { address } of this.#group.runnableWaves())
        if (!this.#follow(this.#watches.get(address) as LoopWatch)) return undefined;
      const looping = watches.filter((watch) => this.#loops(watch));
      const isLeftWaiting = ({ status, arrivals }: Wave) =>
        status === Status.atBarrier &&
        looping.some(({ wave, passesBarriers }) => !passesBarriers && ((arrivals - wave.arrivals) | 0) > 0);
      if (watches.every((watch) => looping.includes(watch) || isLeftWaiting(watch.wave)))
        return looping.length > 0 ? looping : undefined;
    }
    return undefined;
  }

  access({ id, pc }: WaveState, access: Access): void {
    this.#checkLastStore();
    const watch = this.#watches.get(id) as LoopWatch;
    watch.noteAccess(pc, access);
    if (access.action === "load") return;
    for (const place of access.places) {
      // The watch covers a stack, unless that is in the embedder's memory.
      if (place.space === "scratch" && watch.wave.get(Field.fastScratchSize) > 0) continue;
      const now = this.#bytesAt(place);
      if (now) this.#stored.push({ now, before: now.slice() });
      else this.#hasChangedMemory = true;
    }
  }

  /** A signal changes a resource that other waves may be waiting on, and so may the end of a wait. */
  globalSync(): void {
    this.#hasChangedMemory = true;
  }

  #loops(watch: LoopWatch): boolean {
    return watch.hasRepeated || (this.#seesMemory ? watch.polls : watch.sleeps) >= POLLS;
  }

  /** Steps a wave until it loops or comes to a barrier. Returns false if it is getting somewhere. */
  #follow(watch: LoopWatch): boolean {
    do {
      if (!this.#step(watch.wave) || watch.hasReadClock) return false;
      watch.noteStep();
      if (this.#loops(watch)) return true;
    } while (watch.wave.status !== Status.atBarrier && watch.steps < MAX_STEPS);
    return watch.steps < MAX_STEPS;
  }

  #step(wave: Wave): boolean {
    const wasPrecise = wave.get(Field.isa) & PRECISE;
    if (this.#seesMemory) wave.set(Field.isa, wave.get(Field.isa) | PRECISE);
    // No load may go unheard. Without probes, nothing has set the sizes of these ranges.
    for (const range of [Field.unheardArguments, Field.unheardPacket]) wave.set(range + 4, 0);
    this.#scheduler.runWave(wave, 1);
    wave.set(Field.isa, (wave.get(Field.isa) & ~PRECISE) | wasPrecise);
    this.#checkLastStore();
    const { status } = wave;
    const goesOn = status === Status.ready || status === Status.sleeping || status === Status.atBarrier;
    return goesOn && !this.#hasChangedMemory;
  }

  #checkLastStore(): void {
    this.#hasChangedMemory ||= this.#stored.some(({ now, before }) => Buffer.compare(now, before) !== 0);
    this.#stored = [];
  }

  #bytesAt({ space, address, bytes }: Place): Uint8Array | undefined {
    const { memory } = this.#core;
    if (space === "lds") return memory.bytes.subarray(this.#group.lds + address).subarray(0, bytes);
    const view = space === "global" ? memory.view(address, bytes) : undefined;
    return view && new Uint8Array(view.buffer, view.byteOffset, bytes);
  }
}
