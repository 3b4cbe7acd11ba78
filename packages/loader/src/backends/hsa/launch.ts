/** A module's launches, from the packet to the outcome. */
import {
  type Allocation,
  type Dispatch,
  dispatchPacket,
  type Queue,
  type Signal,
  viewMemory,
} from "@gpu/hsa-ffi";
import type { Fault, Launch, LaunchStatus } from "../../device/device.ts";
import { LoaderError } from "../../errors.ts";
import type { Context } from "./context.ts";
import { attempt } from "./errors.ts";
import { fromQueueError, fromSilence, fromSystemEvent } from "./faults.ts";

export interface LaunchRequest extends Omit<Dispatch, "kernargAddress" | "completion"> {
  readonly name: string;
  readonly kernargs: Uint8Array;
}

type Outcome = "finished" | Fault | LoaderError;

/** A launch that has not ended, and what it holds until it does. */
interface Job {
  readonly name: string;
  readonly packet: Uint8Array;
  readonly kernargs: Allocation;
  readonly done: Signal;
  readonly eventsBefore: number;
  outcome?: Outcome;
}

/**
 * Runs one module's launches in order. While any is unfinished they have a queue to themselves, since waves can only be
 * stopped with their queue. Launches that do not fit in the queue wait here, and enter it when polled.
 */
export class Launcher implements Disposable {
  readonly #context: Context;
  readonly #jobs: Job[] = [];
  /** How many of `#jobs` are in the queue. */
  #submitted = 0;
  #queue: Queue | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  launch(request: LaunchRequest): Launch {
    return attempt(`launch ${request.name}`, () => {
      this.#advance();
      try {
        this.#queue ??= this.#context.borrowQueue();
        const job = this.#prepare(request);
        this.#jobs.push(job);
        return { poll: () => this.#poll(job), whereabouts: () => [], abandon: () => this.#abandon(job) };
      } finally {
        // This submits the launch, or gives the queue back if the launch failed.
        this.#advance();
      }
    });
  }

  #prepare(request: LaunchRequest): Job {
    const { runtime, pools, gpu, events } = this.#context;
    const kernargs = pools.kernarg.allocate(Math.max(request.kernargs.length, 1), [gpu]);
    let done: Signal | undefined;
    try {
      viewMemory(kernargs.address, kernargs.size).set(request.kernargs);
      done = runtime.createSignal(1);
      const packet = dispatchPacket({ ...request, kernargAddress: kernargs.address, completion: done });
      return { name: request.name, packet, kernargs, done, eventsBefore: events.length };
    } catch (error) {
      done?.[Symbol.dispose]();
      kernargs[Symbol.dispose]();
      throw error;
    }
  }

  #poll(job: Job): LaunchStatus {
    if (!job.outcome) this.#advance();
    if (job.outcome instanceof LoaderError) throw job.outcome;
    return job.outcome ?? "running";
  }

  #advance(): void {
    // The error is read first, so that a kernel which finished before another failed is not blamed.
    const queueError = this.#queue?.error;
    const { events, gpu } = this.#context;
    while (this.#jobs[0]?.done.load() === 0) {
      end(this.#jobs[0], "finished");
      this.#jobs.shift();
      this.#submitted--;
    }

    const running = this.#jobs[0];
    if (!running) {
      this.#releaseQueue("giveBack");
      return;
    }
    const event = events.find(({ agent }, i) => i >= running.eventsBefore && agent === gpu.handle);
    if (queueError && !event) {
      this.#stop(fromQueueError(queueError, running.name));
    } else if (event || this.#context.hasStoppedUnannounced()) {
      this.#releaseQueue("abandon");
      this.#stop(event ? fromSystemEvent(event, running.name) : fromSilence(running.name));
    }

    for (let next = this.#jobs[this.#submitted]; next && this.#queue?.trySubmit(next.packet); ) {
      next = this.#jobs[++this.#submitted];
    }
  }

  #abandon(job: Job): boolean {
    try {
      if (!job.outcome) this.#advance();
      if (!job.outcome) this.#stop(stopped(`a launch of ${job.name} was abandoned`));
      return true;
    } catch {
      return false;
    }
  }

  #releaseQueue(how: "giveBack" | "stop" | "abandon"): void {
    const queue = this.#queue;
    if (queue) attempt("stop the kernel", () => this.#context.queues[how](queue));
    this.#queue = undefined;
  }

  /** Ends every unfinished launch with `outcome`. The next one gets another queue. */
  #stop(outcome: Outcome): void {
    this.#releaseQueue("stop");
    this.#submitted = 0;
    for (const job of this.#jobs.splice(0)) end(job, outcome);
  }

  [Symbol.dispose](): void {
    this.#advance();
    this.#stop(stopped("its module was unloaded"));
  }
}

function end(job: Job, outcome: Outcome): void {
  job.outcome = outcome;
  attempt(`clean up after ${job.name}`, () => {
    job.done[Symbol.dispose]();
    job.kernargs[Symbol.dispose]();
  });
}

function stopped(reason: string): LoaderError {
  return new LoaderError("BAD_ARGUMENT", `the kernel was stopped, because ${reason}`);
}
