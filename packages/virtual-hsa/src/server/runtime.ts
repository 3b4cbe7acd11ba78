/** One process's HSA runtime: an emulated machine, and the answers to the program's calls. */

import { type ForeignMemorySource, Machine, type MachineOptions } from "@gpu/emulator";
import * as hsa from "../generated/constants.ts";
import type { EndRecord } from "../records.ts";
import type { RuntimeSettings } from "../settings.ts";
import { codeHandlers } from "./code/code-calls.ts";
import { Executables } from "./code/executables.ts";
import type { Journal } from "./journal.ts";
import { type Call, type Handlers, StatusError } from "./link/calls.ts";
import type { Orders } from "./link/orders.ts";
import { Control } from "./link/protocol.ts";
import { u64 } from "./link/values.ts";
import { Blocks } from "./memory/blocks.ts";
import { copyHandlers } from "./memory/copy-calls.ts";
import { LeakCheck } from "./memory/leaks.ts";
import { LockTable } from "./memory/lock-table.ts";
import { Locks } from "./memory/locks.ts";
import { memoryHandlers } from "./memory/memory-calls.ts";
import { ProgramMemory, type ProgramMemoryData } from "./memory/program-memory.ts";
import { type HeapBacking, SharedMemory } from "./memory/shared-memory.ts";
import { Failures } from "./queues/failures.ts";
import { KernelStarter } from "./queues/kernels.ts";
import type { Activity, QueueContext } from "./queues/queue.ts";
import { Queues } from "./queues/queues.ts";
import { Signals } from "./queues/signals.ts";
import { agentHandlers } from "./system/agent-info.ts";
import { Isas } from "./system/isa-info.ts";
import { poolHandlers } from "./system/pool-info.ts";
import { refuse } from "./system/refusals.ts";
import { systemHandlers } from "./system/system-info.ts";
import { Topology } from "./system/topology.ts";

/** What joins a runtime to its program and to its launcher. */
export interface Surroundings {
  /** The GPUs' target ID, with all its features. */
  readonly target: string;
  readonly hasUnifiedMemory: boolean;
  readonly journal: Journal;
  readonly orders: Orders;
  readonly createProbes?: MachineOptions["createProbes"];
  backHeap(heap: Uint8Array, address: bigint): HeapBacking;
  /** The module that gives the emulator's workers a {@link ProgramMemory}. */
  readonly programMemoryModule: string;
  readonly cacheDirectory?: string | undefined;
}

export class Runtime {
  readonly signals: Signals;
  readonly #machine: Machine;
  readonly #journal: Journal;
  readonly #queues: Queues;
  readonly #failures: Failures;
  readonly #executables: Executables;
  readonly #leaks: LeakCheck | undefined;
  readonly #handlers: Handlers;
  /** The reports that are reading their source lines. */
  readonly #reports: Promise<void>[] = [];

  constructor(settings: RuntimeSettings, surroundings: Surroundings) {
    const { gpus = 1, slack = false } = settings;
    const { target, hasUnifiedMemory, journal, orders } = surroundings;
    // Unified shared memory also promises the host all of the device's.
    const topology = new Topology({ target, gpus, hasLargeBar: slack || hasUnifiedMemory, hasUnifiedMemory });
    const lockTable = new LockTable();
    const { machine, shared } = createMachine(settings, surroundings, lockTable);
    const blocks = new Blocks(machine.memory, shared, journal, slack);
    const locks = new Locks(lockTable, journal, slack);
    const leaks = settings.leakCheck ? new LeakCheck(blocks, shared) : undefined;
    const executables = new Executables(machine, topology, blocks, leaks?.noteCodeObject.bind(leaks));
    const isas = new Isas(topology);

    const control = blocks.allocate(topology.kernargPool, Control.bytes, "runtime").address;
    shared.setU32(control + Control.hearsCopies, Number(journal.isTracing));
    shared.setU32(control + Control.checksLeaks, Number(settings.leakCheck === true));
    this.signals = new Signals(shared, control);

    const queueContext: QueueContext = {
      shared,
      journal,
      signals: this.signals,
      kernels: new KernelStarter(
        machine,
        shared,
        topology,
        executables,
        slack,
        leaks?.noteLaunch.bind(leaks),
      ),
      onFailure: (queue, failure) => this.#reports.push(this.#failures.queueFailed(queue, failure)),
    };
    this.#machine = machine;
    this.#journal = journal;
    this.#queues = new Queues(queueContext, topology, blocks);
    this.#failures = new Failures(journal, orders, blocks);
    this.#leaks = leaks;
    this.#executables = executables;
    this.#handlers = {
      connect: () => u64(control),
      ...systemHandlers(topology),
      ...agentHandlers(topology, isas.own.handle, () => blocks.availableBytes),
      ...isas.handlers,
      ...poolHandlers(topology),
      ...memoryHandlers(topology, blocks, locks),
      ...copyHandlers(topology, blocks, locks, journal),
      ...codeHandlers(topology, executables),
      ...this.#queues.handlers,
      ...this.#leaks?.handlers,
    };
  }

  answer(call: Call): { status: number; output?: Uint8Array | undefined } {
    try {
      return {
        status: hsa.HSA_STATUS_SUCCESS,
        output: (this.#handlers[call.name] ?? refuse)(call) ?? undefined,
      };
    } catch (error) {
      if (!(error instanceof StatusError)) throw error;
      if (error.message) this.#journal.notice(error.message);
      return { status: error.status };
    }
  }

  /** Gives every queue a turn. */
  advance(): Activity {
    const activity = this.#queues.advance();
    for (const kernel of this.#queues.runningKernels)
      if (kernel.dispatch.stall) this.#reports.push(this.#failures.stalled(kernel));
    return activity;
  }

  /** Whether a report needs the event loop to turn. */
  get isReporting(): boolean {
    return this.#reports.length > 0;
  }

  async finishReports(): Promise<void> {
    await Promise.all(this.#reports.splice(0));
  }

  /** Says where the waves are, and ends the program. */
  timeOut(seconds: number): Promise<void> {
    const reports = this.#queues.runningKernels.map(({ dispatch }) => dispatch.locateWaves());
    this.#queues.stopAll();
    return this.#failures.timedOut(`timed out after ${seconds} s`, reports);
  }

  /** Call this once the program has ended. It saves the emulator's translations. */
  close(): EndRecord {
    for (const codeObject of this.#executables.codeObjects.all) this.#leaks?.noteCodeObject(codeObject);
    this.#machine[Symbol.dispose]();
    return { type: "end", statistics: this.#journal.statistics, unfreed: this.#leaks?.unfreed };
  }
}

function createMachine(
  { workers, seed, profile }: RuntimeSettings,
  surroundings: Surroundings,
  locks: LockTable,
) {
  const { orders, hasUnifiedMemory, programMemoryModule, cacheDirectory, createProbes } = surroundings;
  const data: ProgramMemoryData = {
    locks: locks.buffer,
    ordersLock: orders.lock,
    isUnified: hasUnifiedMemory,
  };
  const foreignMemory: ForeignMemorySource = {
    memory: new ProgramMemory(data),
    module: programMemoryModule,
    data,
  };
  let shared!: SharedMemory;
  const onHeapReserved = (heap: Uint8Array, address: bigint) => {
    shared = new SharedMemory(heap, address, surroundings.backHeap(heap, address));
  };
  const machine = new Machine({
    // A profile must repeat.
    ...(profile ? { seed: seed ?? 0 } : { workers, seed }),
    createProbes,
    cacheDirectory,
    foreignMemory,
    onHeapReserved,
  });
  return { machine, shared };
}
