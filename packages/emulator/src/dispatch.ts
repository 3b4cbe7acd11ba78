import { type Fault, Reporter } from "./diagnose/report.ts";
import type { Symbols } from "./diagnose/symbols.ts";
import { EmulatorError } from "./error.ts";
import type { Core } from "./execute/core.ts";
import { type DispatchRequest, LIMITS, type Plan, readPlan } from "./execute/plan.ts";
import { Progress, Seat } from "./execute/progress.ts";
import type { Random } from "./execute/random.ts";
import { type Job, Scheduler } from "./execute/scheduler.ts";
import { Wave } from "./execute/wave.ts";
import type { Workers } from "./execute/workers.ts";
import { type Seating, seatBytes } from "./execute/workgroup.ts";
import { FAST_MEMORY, Slot, Status } from "./layout.ts";
import type { HostAddressSpace } from "./memory/address-space.ts";
import { counted } from "./numbers.ts";

/** `waiting` is running with nothing for this thread to do: the waves are with workers, or asleep waiting for the host. */
export type DispatchStatus = "running" | "waiting" | "finished" | Fault;

/** A kernel on its way through its grid. */
export interface Dispatch {
  /** Runs about a millisecond's worth on this thread. Once it is finished or has faulted, it holds nothing. */
  step(): DispatchStatus;
  /** Where the unfinished waves are, a line for each place. */
  whereabouts(): string[];
  /** Ends it for good. When this returns, no wave is running. */
  stop(): void;
}

/** The parts of a machine that a dispatch uses. */
export interface Hardware {
  readonly space: HostAddressSpace;
  readonly symbols: Symbols;
  readonly core: Core;
  readonly workers: Workers;
  readonly random: Random | undefined;
  readonly dispatches: Set<RunningDispatch>;
}

/** Stacks are reserved for as many waves as fit in this, though always for one whole workgroup. */
const SCRATCH_BUDGET = 2 ** 29;
/** In instructions: the work that makes it worth waking a worker, and starting one. */
const WORTH_SHARING = 100_000;
const WORTH_STARTING = 3_000_000;
/** Slices in a row in which every wave slept, before we look at whether they are getting anywhere. */
const IDLE_SLICES = 256;

export class RunningDispatch implements Dispatch {
  readonly #hardware: Hardware;
  readonly #job: Job;
  readonly #scheduler: Scheduler;
  readonly #release: () => void;
  #outcome: "finished" | Fault | undefined;
  #work = 0;
  #isShared = false;
  #idleSlices = 0;
  #fingerprint = 0;

  constructor(hardware: Hardware, request: DispatchRequest, onEnd?: () => void) {
    const { space, core, random } = hardware;
    const plan = readPlan(space.memory, request);
    const { scratch } = request;
    const scratchBytesPerWave = scratch?.bytesPerWave ?? plan.stackBytes * plan.waveSize;
    const seats = countSeats(plan, request);
    const waveBytes = seats * seatBytes(plan);
    const scratchBytes = scratch ? 0 : seats * plan.wavesPerGroup * scratchBytesPerWave;
    const block = space.reserve(waveBytes + scratchBytes, "the kernel's waves and stacks");
    const seating: Seating = {
      seats,
      start: block.start,
      scratch: scratch ? Number(scratch.address) : FAST_MEMORY + block.start + waveBytes,
      scratchBytesPerWave,
      isScratchHome: !scratch,
    };
    this.#hardware = hardware;
    this.#job = { plan, seating, progress: Progress.create(seats).buffer };
    this.#scheduler = new Scheduler(core, this.#job, random);
    this.#release = () => {
      space.release(block);
      onEnd?.();
    };
    hardware.dispatches.add(this);
  }

  step(): DispatchStatus {
    if (this.#outcome) return this.#outcome;
    const { workers, space } = this.#hardware;
    if (workers.failure) {
      this.stop();
      throw workers.failure;
    }
    const scheduler = this.#scheduler;
    const { progress } = scheduler;
    progress.tickHostClock();
    const work = scheduler.runSlice();
    progress.tickHostClock();
    this.#work += work;

    if (progress.faultedWave) {
      progress.stop();
      return this.#end(this.#reporter().fault(new Wave(space.memory.words, progress.faultedWave)));
    }
    if (scheduler.isFinished) return this.#end("finished");
    this.#shareIfWorthwhile();
    return work === 0 || this.#isWaiting() ? "waiting" : "running";
  }

  whereabouts(): string[] {
    if (this.#outcome) return [];
    const { plan, seating } = this.#job;
    const lines = this.#reporter().whereabouts(this.#liveWaves());
    const unstarted = plan.groupCount - this.#scheduler.progress.startedGroups;
    if (unstarted <= 0) return lines;
    return [
      ...lines,
      `${counted(unstarted, "block")} yet to start; at most ${seating.seats} can be resident at once`,
    ];
  }

  stop(): void {
    if (!this.#outcome) this.#end("finished");
  }

  /** From now on it runs on the calling thread only. */
  dismissWorkers(): void {
    if (this.#isShared) this.#scheduler.progress.dismissHelpers();
  }

  #end(outcome: "finished" | Fault): DispatchStatus {
    this.#scheduler.progress.stop();
    this.#outcome = outcome;
    this.#hardware.dispatches.delete(this);
    this.#release();
    return outcome;
  }

  #reporter(): Reporter {
    return new Reporter(this.#hardware.space, this.#hardware.symbols, this.#job.plan);
  }

  #shareIfWorthwhile(): void {
    const { workers, space } = this.#hardware;
    if (this.#isShared || this.#work < (workers.areStarted ? WORTH_SHARING : WORTH_STARTING)) return;
    if (space.memory.hasMappings) return;
    const { plan, seating } = this.#job;
    this.#isShared = true;
    workers.share(
      this.#job,
      Math.min(plan.groupCount - this.#scheduler.progress.finishedGroups, seating.seats) - 1,
    );
  }

  #liveWaves(): Wave[] {
    const { progress } = this.#scheduler;
    const seats = Array.from({ length: progress.openSeats }, (_, seat) => seat);
    return seats
      .filter((seat) => progress.seat(seat) !== Seat.empty)
      .flatMap((seat) => this.#scheduler.groupAt(seat).waves)
      .filter((wave) => wave.status !== Status.ended && wave.pc !== 0);
  }

  /** Waves that sleep between bits of real work change their scalar registers; those that poll do not. */
  #isWaiting(): boolean {
    this.#idleSlices = this.#scheduler.isIdle ? this.#idleSlices + 1 : 0;
    if (this.#idleSlices < IDLE_SLICES) return false;
    const previous = this.#fingerprint;
    this.#fingerprint = this.#scheduler.progress.finishedGroups | 0;
    for (const wave of this.#liveWaves()) {
      for (let slot = 0; slot < Slot.scc; slot++)
        this.#fingerprint = (Math.imul(this.#fingerprint, 31) + wave.get(4 * slot)) | 0;
    }
    if (this.#fingerprint === previous) return true;
    this.#idleSlices = this.#idleSlices === IDLE_SLICES ? IDLE_SLICES : 0;
    return false;
  }
}

function countSeats(
  { groupCount, wavesPerGroup, stackBytes, waveSize }: Plan,
  { scratch }: DispatchRequest,
): number {
  const needed = stackBytes * waveSize;
  if (scratch && needed > 0 && (scratch.bytesPerWave < needed || scratch.waves < wavesPerGroup)) {
    const given = `${scratch.waves} waves of ${scratch.bytesPerWave} bytes`;
    throw new EmulatorError(
      "BAD_DISPATCH",
      `a block needs scratch for ${wavesPerGroup} waves of ${needed} bytes, not ${given}`,
    );
  }
  const withStacks = needed > 0 && scratch ? scratch.waves : SCRATCH_BUDGET / needed;
  const waves = Math.min(LIMITS.residentWaves, withStacks);
  return Math.max(Math.min(Math.floor(waves / wavesPerGroup), groupCount), 1);
}
