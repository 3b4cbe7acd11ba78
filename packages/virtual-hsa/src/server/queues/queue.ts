/** A GPU's queue, which runs its packets one after another. */

import type { Fault } from "@gpu/emulator";
import * as hsa from "../../generated/constants.ts";
import { hsa_kernel_dispatch_packet_t } from "../../generated/layouts.ts";
import type { LoadedKernel } from "../code/executables.ts";
import { type Journal, millisecondsOf } from "../journal.ts";
import type { SharedMemory } from "../memory/shared-memory.ts";
import type { Agent } from "../system/topology.ts";
import { BadPacket, signalIn } from "./bad-packet.ts";
import { isBarrierOpen } from "./barriers.ts";
import type { KernelStarter, RunningKernel } from "./kernels.ts";
import type { Ring } from "./ring.ts";
import type { Signals } from "./signals.ts";

/** What a queue is doing, from least to most. One that waits is held up by a signal, by the host or by workers. */
export const Activity = { idle: 0, waiting: 1, busy: 2 } as const;
export type Activity = (typeof Activity)[keyof typeof Activity];

/** Why a queue has stopped for good. */
export type QueueFailure = BadPacket | { readonly fault: Fault; readonly kernel: LoadedKernel };

/** What all queues share. */
export interface QueueContext {
  readonly shared: SharedMemory;
  readonly signals: Signals;
  readonly kernels: KernelStarter;
  readonly journal: Journal;
  onFailure(queue: Queue, failure: QueueFailure): void;
}

export interface QueueIdentity {
  readonly id: number;
  readonly gpu: Agent;
  /** The addresses, in the program, of the function that hears of the queue's errors and of its argument. */
  readonly callback: bigint;
  readonly callbackData: bigint;
}

export class Queue {
  readonly ring: Ring;
  readonly identity: QueueIdentity;
  running: RunningKernel | undefined;
  readonly #context: QueueContext;
  /** When the oldest packet started, in nanoseconds. */
  #start = 0n;
  #isStopped = false;

  constructor(context: QueueContext, ring: Ring, identity: QueueIdentity) {
    this.#context = context;
    this.ring = ring;
    this.identity = identity;
  }

  /** Does about a millisecond of work at most. */
  advance(): Activity {
    if (this.#isStopped) return Activity.idle;
    try {
      return this.running ? this.#step(this.running) : this.#takePacket();
    } catch (error) {
      if (!(error instanceof BadPacket)) throw error;
      return this.#fail(error);
    }
  }

  /** No wave runs once this returns, and no packet ever ends. */
  stop(): void {
    this.running?.stop();
    this.running = undefined;
    this.#isStopped = true;
  }

  #takePacket(): Activity {
    const { shared, signals, kernels } = this.#context;
    const type = this.ring.frontType;
    if (type === hsa.HSA_PACKET_TYPE_INVALID) return Activity.idle;
    this.#start = process.hrtime.bigint();
    if (type === hsa.HSA_PACKET_TYPE_KERNEL_DISPATCH) {
      this.running = kernels.start(this.ring);
      return this.#step(this.running);
    }
    return isBarrierOpen(shared, signals, this.ring.front, type)
      ? this.#complete(this.#start)
      : Activity.waiting;
  }

  #step({ dispatch, kernel, blocks, threads, stop }: RunningKernel): Activity {
    const status = dispatch.step();
    this.#context.signals.deliverInterrupts();
    if (status === "running") return Activity.busy;
    if (status === "waiting") return Activity.waiting;

    stop();
    this.running = undefined;
    const end = process.hrtime.bigint();
    const { id, gpu } = this.identity;
    const times = { start: millisecondsOf(this.#start), end: millisecondsOf(end) };
    this.#context.journal.kernelEnded({
      name: kernel.name,
      gpu: gpu.node - 1,
      queue: id,
      blocks,
      threads,
      ...times,
    });
    return status === "finished" ? this.#complete(end) : this.#fail({ fault: status, kernel });
  }

  #complete(end: bigint): Activity {
    const { shared, signals } = this.#context;
    // Every type of packet has this field in the same place.
    const signal = signalIn(
      shared,
      signals,
      this.ring.front + hsa_kernel_dispatch_packet_t.offsets.completion_signal,
    );
    this.ring.pop();
    if (signal) signals.complete(signal, this.#start, end);
    return Activity.busy;
  }

  #fail(failure: QueueFailure): Activity {
    this.stop();
    this.#context.onFailure(this, failure);
    return Activity.busy;
  }
}
