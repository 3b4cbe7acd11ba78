import { Field, Status } from "../layout.ts";
import type { Core } from "./core.ts";
import type { Plan } from "./plan.ts";
import { Progress, Seat } from "./progress.ts";
import type { Random } from "./random.ts";
import type { Wave } from "./wave.ts";
import { type Seating, Workgroup } from "./workgroup.ts";

/** In instructions: how long a wave runs before it is preempted, and a workgroup before it gives up its thread. */
const QUANTUM = 4096;
const TURN = 32_768;
/** About a millisecond. */
const SLICE = 200_000;
/** What it costs to start or switch to a wave, in instructions, so that a slice of nothing else still ends. */
const SWITCH_COST = 16;
/**
 * A seeded run goes through phases of this much work, each with quanta up to one of so many powers of two. Were each
 * quantum drawn from them all, the long ones would take nearly all the time, and a narrow race would never show.
 */
const PHASE = 16_384;
const OCTAVES = 13;

/** A dispatch, as it is sent to a worker. */
export interface Job {
  readonly plan: Plan;
  readonly seating: Seating;
  readonly progress: SharedArrayBuffer;
}

/** One thread's share in a dispatch. Any thread may take any resident workgroup for a turn. */
export class Scheduler {
  readonly progress: Progress;
  /** Whether the last slice ended because no wave had anything to do but sleep. */
  isIdle = false;
  readonly #core: Core;
  readonly #job: Job;
  readonly #random: Random | undefined;
  readonly #groups: Workgroup[] = [];
  #budget = 0;
  #nextSeat = 0;
  #phase = { workLeft: 0, longestQuantum: 1 };
  /** What has happened since this thread was last at the first seat. */
  #lap = { finishedGroup: false, stayedAwake: false };

  constructor(core: Core, job: Job, random?: Random) {
    this.progress = new Progress(job.progress);
    this.#core = core;
    this.#job = job;
    this.#random = random;
  }

  get isFinished(): boolean {
    return this.progress.finishedGroups >= this.#job.plan.groupCount;
  }

  groupAt(seat: number): Workgroup {
    const { plan, seating } = this.#job;
    this.#groups[seat] ??= new Workgroup(this.#core.memory.words, plan, seating, seat);
    return this.#groups[seat];
  }

  /** Returns the work done, in instructions. It stops early if all waves sleep, as they may wait for the host. */
  runSlice(): number {
    const { progress } = this;
    this.#core.cache.refresh();
    this.#budget = SLICE;
    this.isIdle = false;
    while (this.#budget > 0 && !this.isIdle && !progress.isStopped) {
      if (this.#nextSeat >= progress.openSeats) {
        if (this.isFinished) break;
        this.#endLap();
      } else {
        const seat = this.#nextSeat++;
        this.#visit(this.#random ? this.#random.below(progress.openSeats) : seat);
      }
    }
    return SLICE - this.#budget;
  }

  /** The resident workgroups may be waiting for one that has not started, so a fruitless lap lets in another. */
  #endLap(): void {
    const { progress } = this;
    const { finishedGroup, stayedAwake } = this.#lap;
    const open = progress.openSeats;
    if (progress.startedGroups < this.#job.plan.groupCount && (!finishedGroup || this.#random))
      progress.openSeat();
    this.isIdle = open > 0 && !finishedGroup && !stayedAwake;
    this.#nextSeat = 0;
    this.#lap = { finishedGroup: false, stayedAwake: false };
  }

  #visit(seat: number): void {
    const { progress } = this;
    let state = progress.claim(seat);
    if (state === Seat.running) return;
    try {
      const group = this.groupAt(seat);
      if (state === Seat.empty) {
        const { groupCount, wavesPerGroup } = this.#job.plan;
        const index = progress.startedGroups < groupCount ? progress.takeGroup() : groupCount;
        if (index >= groupCount) return;
        group.start(index);
        this.#budget -= wavesPerGroup * SWITCH_COST;
        state = Seat.waiting;
      }
      if (this.#random) this.#randomTurn(group, this.#random);
      else this.#turn(group);
      if (group.hasEnded) {
        state = Seat.empty;
        this.#lap.finishedGroup = true;
        progress.finishGroup();
      }
    } finally {
      progress.leave(seat, state);
    }
  }

  #turn(group: Workgroup): void {
    const end = this.#budget - TURN;
    for (let isAwake = true; isAwake && this.#budget > end; ) {
      isAwake = false;
      for (const wave of group.runnable(this.progress.hostClock)) {
        if (!this.#run(wave, QUANTUM)) return;
        isAwake ||= !wave.isResting;
      }
    }
  }

  #randomTurn(group: Workgroup, random: Random): void {
    const candidates = group.runnable(this.progress.hostClock);
    const wave = candidates[random.below(candidates.length)];
    if (!wave) return;
    if (this.#phase.workLeft <= 0)
      this.#phase = { workLeft: PHASE, longestQuantum: 2 ** random.below(OCTAVES) };
    const before = this.#budget;
    this.#run(wave, 1 + random.below(this.#phase.longestQuantum));
    this.#phase.workLeft -= before - this.#budget;
  }

  /** Returns false if the wave has faulted. */
  #run(wave: Wave, quantum: number): boolean {
    this.#budget -= this.#core.run(wave, quantum) + SWITCH_COST;
    const { status } = wave;
    if (status === Status.waitingForHost) wave.set(Field.heldUntil, this.progress.afterHostTurn);
    if (!wave.isResting) this.#lap.stayedAwake = true;
    if (status !== Status.stuck && status !== Status.badAccess) return true;
    this.progress.fault(wave.address);
    return false;
  }
}
