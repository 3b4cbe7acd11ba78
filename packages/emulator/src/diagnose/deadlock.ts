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
  const loops = new Map<number, Loop>();
  let isCertain = true;
  const { probe } = core;
  try {
    for (const group of scheduler.residentGroups) {
      const trial = new GroupTrial(core, scheduler, group);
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

/** The probe that watches one workgroup. */
class GroupTrial implements Probe {
  readonly #core: Core;
  readonly #scheduler: Scheduler;
  readonly #group: Workgroup;
  readonly #watches: Map<number, LoopWatch>;
  /** The bytes that the last store was about to write to, and what they held. */
  #stored: { readonly now: Uint8Array; readonly before: Uint8Array }[] = [];
  #hasChangedMemory = false;

  constructor(core: Core, scheduler: Scheduler, group: Workgroup) {
    this.#core = core;
    this.#scheduler = scheduler;
    this.#group = group;
    this.#watches = new Map(
      group.livingWaves.map((wave) => [wave.address, new LoopWatch(core.memory, wave)]),
    );
  }

  /** Returns the waves that loop, if all the others wait for them at a barrier. */
  run(): LoopWatch[] | undefined {
    const watches = [...this.#watches.values()];
    for (let steps = 0; steps < MAX_STEPS; steps++) {
      for (const wave of this.#group.runnableWaves()) if (!this.#step(wave)) return undefined;
      const looping = watches.filter((watch) => watch.hasRepeated || watch.isPolling);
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

  /** Returns false if the step has got somewhere. */
  #step(wave: Wave): boolean {
    const wasPrecise = wave.get(Field.isa) & PRECISE;
    wave.set(Field.isa, wave.get(Field.isa) | PRECISE);
    this.#scheduler.runWave(wave, 1);
    wave.set(Field.isa, (wave.get(Field.isa) & ~PRECISE) | wasPrecise);
    this.#checkLastStore();
    const { status } = wave;
    const goesOn = status === Status.ready || status === Status.sleeping || status === Status.atBarrier;
    if (!goesOn || this.#hasChangedMemory) return false;
    this.#watches.get(wave.address)?.noteStep();
    return true;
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
