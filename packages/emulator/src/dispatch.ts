/** A kernel on its way through its grid, as the calling thread drives it. */

import { type Fault, faultOf } from "./diagnose/fault.ts";
import { Observer, type Stall } from "./diagnose/observer.ts";
import { PlainReport, type Report } from "./diagnose/report.ts";
import type { Symbols } from "./diagnose/symbols.ts";
import { EmulatorError } from "./error.ts";
import type { Core } from "./execute/core.ts";
import type { DiskCache } from "./execute/disk-cache.ts";
import { type DispatchRequest, readPlan } from "./execute/plan.ts";
import { Wave } from "./execute/wave.ts";
import type { HostAddressSpace } from "./memory/address-space.ts";
import { GroupQueue } from "./schedule/group-queue.ts";
import { Idleness } from "./schedule/idleness.ts";
import { Progress } from "./schedule/progress.ts";
import { reserveResidency } from "./schedule/residency.ts";
import { type Job, Scheduler, type Supervision } from "./schedule/scheduler.ts";
import type { Workers } from "./schedule/workers.ts";
import { PRECISE, TRACED } from "./variant.ts";

/** `waiting` is running with nothing for this thread to do: the waves are with workers, or asleep waiting for the host. */
export type DispatchStatus = "running" | "waiting" | "finished" | Fault;

/** A kernel on its way through its grid. It advances only while the caller steps it. */
export interface Dispatch {
  /**
   * Runs about a millisecond's worth on this thread. Once it is finished or has faulted, it holds nothing.
   * It throws `STOPPED` if the dispatch was stopped first.
   */
  step(): DispatchStatus;
  /** A `step` that finds the waves stuck sets this, until the next step. Only one step in some hundreds looks. */
  readonly stall: Stall | undefined;
  /** Where the unfinished waves are: the lines of `locateWaves`. */
  whereabouts(): string[];
  /** Where the unfinished waves are, with a location for each call stack. */
  locateWaves(): Report;
  /** Finds the wave that is held after its store to `mailbox`, and names the thread in its `lane`. */
  locateCaller(mailbox: bigint, lane?: number): Report;
  /** Ends it for good. When this returns, no wave is running. */
  stop(): void;
}

/** The parts of a machine that a dispatch uses. */
export interface Hardware extends Pick<Supervision, "order"> {
  readonly space: HostAddressSpace;
  readonly symbols: Symbols;
  readonly core: Core;
  readonly disk: DiskCache | undefined;
  readonly workers: Workers;
  readonly dispatches: Set<RunningDispatch>;
}

/** It takes this many instructions of work to make it worth waking a worker, and worth starting one. */
const WORTH_SHARING = 100_000;
const WORTH_STARTING = 3_000_000;
/** Workers start sooner if the first work suggests that this much is left. */
const WORTH_ESTIMATING = 500_000;
const WORTH_STARTING_EARLY = 20_000_000;
/**
 * The search for a stall comes after this many steps in which no block started or ended and no wave called the host.
 * It counts steps and not time, so that a seeded run repeats. The caller sleeps after a waiting step, so that counts for more.
 */
const QUIET_STEPS = 512;
const WAITING_STEP = 4;
/** Once it has found a stall, it searches again after this many steps of either kind. */
const STALLED_STEPS = 128;

export class RunningDispatch implements Dispatch {
  stall: Stall | undefined;
  readonly #hardware: Hardware;
  readonly #job: Job;
  readonly #scheduler: Scheduler;
  readonly #idleness: Idleness;
  readonly #observer: Observer;
  readonly #release: () => void;
  #outcome: "finished" | "stopped" | Fault | undefined;
  #work = 0;
  #isShared = false;
  #quiet = { events: 0, steps: 0, wasStalled: false };

  constructor(hardware: Hardware, request: DispatchRequest, onEnd?: () => void) {
    const { space, core, symbols, order } = hardware;
    const asked = readPlan(space.memory, request);
    const plan = core.watching
      ? { ...asked, isa: asked.isa | PRECISE | (core.watching.traces ? TRACED : 0) }
      : asked;
    const { residency, block } = reserveResidency(space, plan, request);
    const progress = Progress.create(residency.slots).buffer;
    this.#hardware = hardware;
    this.#job = { plan, residency, progress, queue: GroupQueue.create(plan.groupCount).buffer };
    const probe = core.watching?.startDispatch(plan, request.packet);
    this.#scheduler = new Scheduler(core, this.#job, { order, probe });
    this.#idleness = new Idleness(this.#scheduler);
    this.#observer = new Observer(symbols, this.#job, this.#scheduler);
    this.#release = () => {
      probe?.ended();
      space.release(block);
      onEnd?.();
    };
    hardware.dispatches.add(this);
  }

  step(): DispatchStatus {
    this.stall = undefined;
    if (this.#outcome === "stopped")
      throw new EmulatorError("STOPPED", "the kernel was stopped before it finished");
    if (this.#outcome) return this.#outcome;
    const { workers, space, symbols } = this.#hardware;
    if (workers.failure) {
      this.stop();
      throw workers.failure;
    }
    const scheduler = this.#scheduler;
    const { progress } = scheduler;
    progress.tickHostClock();
    const work = scheduler.runSlice();
    const isAsleep = this.#idleness.isWaiting();
    this.#watchForStall(isAsleep);
    progress.tickHostClock();
    this.#work += work;

    if (progress.faultedWave) {
      progress.stop();
      const wave = new Wave(space.memory.words, progress.faultedWave);
      return this.#end(faultOf(wave, this.#job.plan, space, symbols));
    }
    if (scheduler.isFinished) return this.#end("finished");
    this.#shareIfWorthwhile();
    return work === 0 || isAsleep ? "waiting" : "running";
  }

  whereabouts(): string[] {
    return [...this.locateWaves().lines];
  }

  locateWaves(): Report {
    return this.#outcome ? new PlainReport([], []) : this.#observer.locateWaves();
  }

  locateCaller(mailbox: bigint, lane?: number): Report {
    return this.#outcome ? new PlainReport([], []) : this.#observer.locateCaller(mailbox, lane);
  }

  stop(): void {
    if (!this.#outcome) this.#end("stopped");
  }

  /** From now on it runs on the calling thread only. */
  dismissWorkers(): void {
    if (this.#isShared) this.#scheduler.progress.dismissWorkers();
  }

  #end<const Outcome extends "finished" | "stopped" | Fault>(outcome: Outcome): Outcome {
    this.#scheduler.progress.stop();
    this.#outcome = outcome;
    this.#hardware.dispatches.delete(this);
    this.#release();
    return outcome;
  }

  #isWorthSharing(): boolean {
    if (this.#hardware.workers.areStarted) return this.#work >= WORTH_SHARING;
    if (this.#work < WORTH_ESTIMATING) return false;
    const { unfinished } = this.#scheduler.queue;
    const workLeft = (this.#work * unfinished) / Math.max(this.#job.plan.groupCount - unfinished, 1);
    return this.#work >= WORTH_STARTING || workLeft >= WORTH_STARTING_EARLY;
  }

  #shareIfWorthwhile(): void {
    const { workers, space } = this.#hardware;
    if (this.#isShared || !this.#isWorthSharing()) return;
    if (space.memory.hasMappings) return;
    this.#isShared = true;
    const wanted = Math.min(this.#scheduler.queue.unfinished, this.#job.residency.slots) - 1;
    workers.share(this.#job, wanted, this.#hardware.core.cache);
  }

  #watchForStall(isAsleep: boolean): void {
    const { core, dispatches } = this.#hardware;
    const { events, isStopped } = this.#scheduler.progress;
    if (events !== this.#quiet.events) this.#quiet = { events, steps: 0, wasStalled: false };
    const quiet = this.#quiet;
    quiet.steps += isAsleep && !quiet.wasStalled ? WAITING_STEP : 1;
    if (quiet.steps < (quiet.wasStalled ? STALLED_STEPS : QUIET_STEPS)) return;
    // Another dispatch may be what this one waits for.
    if (isStopped || dispatches.size > 1) return;
    const stall = this.#observer.findStall(core, quiet.wasStalled);
    // A worker may have got somewhere just before the search made it pause.
    if (this.#scheduler.progress.events === events) this.stall = stall;
    quiet.steps = 0;
    quiet.wasStalled = this.stall !== undefined;
  }
}
