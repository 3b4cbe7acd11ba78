/**
 * One thread's share in a dispatch. The thread goes round the slots, and gives a turn to each workgroup that no other
 * thread is running. A slice is as many turns as take about a millisecond.
 */

import type { Core } from "../execute/core.ts";
import type { Plan } from "../execute/plan.ts";
import type { WatchedDispatch } from "../execute/watching.ts";
import type { Wave } from "../execute/wave.ts";
import { Field, Status } from "../layout.ts";
import { type Batch, GroupQueue } from "./group-queue.ts";
import { Progress, SlotState } from "./progress.ts";
import type { Residency } from "./residency.ts";
import type { SeededOrder } from "./seeded-order.ts";
import { SWITCH_COST } from "./turn-code.ts";
import { type Turn, Workgroup } from "./workgroup.ts";

/** These two count instructions. */
const TURN = 32_768;
const SLICE = 200_000;

/** A dispatch, as it is sent to a worker. */
export interface Job {
  readonly plan: Plan;
  readonly residency: Residency;
  readonly progress: SharedArrayBuffer;
  readonly queue: SharedArrayBuffer;
}

/** A dispatch that has either of these runs on one thread. */
export interface Supervision {
  readonly order?: SeededOrder | undefined;
  readonly probe?: WatchedDispatch | undefined;
}

export class Scheduler {
  readonly progress: Progress;
  readonly queue: GroupQueue;
  /** Whether the last slice ended because no wave had anything to do but sleep. */
  isIdle = false;
  readonly #core: Core;
  readonly #job: Job;
  readonly #order: SeededOrder | undefined;
  readonly #probe: WatchedDispatch | undefined;
  readonly #groups: Workgroup[] = [];
  #budget = 0;
  #nextSlot = 0;
  /** How many workgroups this thread expects to finish in a turn. */
  #batchSize = 1;
  /** What has happened since this thread was last at the first slot. */
  #round = { finishedGroup: false, wasAwake: false };

  constructor(core: Core, job: Job, { order, probe }: Supervision = {}) {
    this.progress = new Progress(job.progress);
    this.queue = new GroupQueue(job.queue);
    this.#core = core;
    this.#job = job;
    this.#order = order;
    this.#probe = probe;
    this.progress.join();
  }

  get isFinished(): boolean {
    return this.queue.unfinished === 0;
  }

  /** The workgroups that have started and not finished. */
  get residentGroups(): Workgroup[] {
    return Array.from({ length: this.progress.openSlots }, (_, slot) => slot)
      .filter((slot) => this.progress.stateOf(slot) !== SlotState.empty)
      .map((slot) => this.#groupAt(slot));
  }

  /** Returns the work done, in instructions. It stops early if all waves sleep, as they may wait for the host. */
  runSlice(): number {
    const { progress } = this;
    this.#core.cache.refresh();
    this.#budget = SLICE;
    this.isIdle = false;
    while (this.#budget > 0 && !this.isIdle && !progress.isStopped) {
      if (this.#nextSlot >= progress.openSlots) {
        if (this.isFinished) break;
        this.#endRound();
      } else {
        const slot = this.#nextSlot++;
        this.#visit(this.#order?.pickSlot(progress.openSlots) ?? slot);
      }
    }
    return SLICE - this.#budget;
  }

  /** Runs one wave by itself, outside the slices. */
  runWave(wave: Wave, quantum: number): number {
    const work = this.#core.run(wave, quantum) + SWITCH_COST;
    this.#attend(wave);
    return work;
  }

  #groupAt(slot: number): Workgroup {
    this.#groups[slot] ??= new Workgroup(this.#core, this.#job.plan, this.#job.residency, slot);
    return this.#groups[slot];
  }

  /** The resident workgroups may be waiting for one that has not started, so a round in which none finished lets in more. */
  #endRound(): void {
    const { finishedGroup, wasAwake } = this.#round;
    const open = this.progress.openSlots;
    if ((!finishedGroup || this.#order) && this.queue.unstarted > 0)
      this.progress.openMoreSlots(finishedGroup ? 1 : 1 + (open >> 2));
    this.isIdle = open > 0 && !finishedGroup && !wasAwake;
    this.#nextSlot = 0;
    this.#round = { finishedGroup: false, wasAwake: false };
  }

  #visit(slot: number): void {
    let state = this.progress.claim(slot);
    if (state === SlotState.claimed) return;
    try {
      const group = this.#groupAt(slot);
      const batch = state === SlotState.empty ? this.#startBatch(group) : undefined;
      if (state === SlotState.empty && !batch) return;
      state = SlotState.occupied;

      group.releaseHeldWaves(this.progress.hostClock);
      const turn = this.#order
        ? this.#runOneWave(group, this.#order)
        : group.runTurn(this.#turnWork, batch ? batch.count - 1 : 0, this.#attend);
      if (batch) this.#endBatch(batch, turn);
      this.#account(turn);
      if (!turn.isEmpty) return;
      state = SlotState.empty;
      this.#probe?.blockEnded(group);
    } finally {
      this.progress.leave(slot, state);
    }
  }

  get #turnWork(): number {
    // While workgroups finish several to a turn, none is kept waiting, and each return to JavaScript is a waste.
    if (this.#batchSize > 1) return SLICE;
    // A workgroup that moves to another core leaves its cache behind, so turns grow with the threads that share a round.
    return Math.min(TURN * this.progress.threads, SLICE);
  }

  #startBatch(group: Workgroup): Batch | undefined {
    const batch = this.queue.take(this.#batchSize);
    if (!batch) return undefined;
    group.start(batch.first);
    this.progress.noteEvent();
    this.#probe?.blockStarted(group);
    return batch;
  }

  #endBatch({ first, count }: Batch, { work, finishedGroups, isEmpty }: Turn): void {
    const started = finishedGroups + (isEmpty ? 0 : 1);
    if (started < count) this.queue.giveBack({ first: first + started, count: count - started });
    // Workgroups within a batch start in an order that no seed picks.
    if (this.#order) return;
    this.#batchSize = isEmpty ? Math.ceil((finishedGroups * this.#turnWork) / Math.max(work, 1)) : 1;
  }

  #account({ work, finishedGroups, wasAwake }: Turn): void {
    this.#budget -= work;
    this.#round.wasAwake ||= wasAwake;
    if (finishedGroups === 0) return;
    this.#round.finishedGroup = true;
    this.queue.finish(finishedGroups);
    this.progress.noteEvent();
  }

  #runOneWave(group: Workgroup, order: SeededOrder): Turn {
    const wave = order.pickWave(group.runnableWaves());
    const work = wave ? this.runWave(wave, order.pickQuantum()) : 0;
    order.noteWork(work);
    const isEmpty = group.waves.every(({ status }) => status === Status.ended);
    return { work, finishedGroups: Number(isEmpty), isEmpty, wasAwake: wave?.isResting === false };
  }

  /** Deals with a wave that has called the host or faulted. Returns whether the dispatch may go on. */
  readonly #attend = (wave: Wave): boolean => {
    const { status } = wave;
    if (status === Status.waitingForHost) {
      wave.set(Field.heldUntil, this.progress.afterHostTurn);
      this.progress.noteEvent();
    }
    if (status !== Status.stuck && status !== Status.badAccess) return true;
    this.progress.fault(wave.address);
    return false;
  };
}
