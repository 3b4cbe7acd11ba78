/** All of a process's queues, and the calls that make and change them. */

import * as hsa from "../../generated/constants.ts";
import { amd_signal_t } from "../../generated/layouts.ts";
import { demand, type Handlers } from "../link/calls.ts";
import { lookUp, u32, u64 } from "../link/values.ts";
import type { Block, Blocks } from "../memory/blocks.ts";
import { COMPUTE_UNITS, QueueSize, type Topology } from "../system/topology.ts";
import type { RunningKernel } from "./kernels.ts";
import { Activity, Queue, type QueueContext } from "./queue.ts";
import { bytesOfRing, Ring, type RingOptions } from "./ring.ts";

const ALL_COMPUTE_UNITS = 2 ** COMPUTE_UNITS - 1;

const isPowerOfTwo = (size: number) => Number.isInteger(Math.log2(size));

interface Entry {
  readonly block: Block;
  /** A soft queue has none, since the program serves that itself. */
  readonly queue?: Queue;
  /** The mask is kept to be read back. Which units run a kernel changes nothing in the emulator. */
  computeUnits: number;
}

export class Queues {
  readonly #context: QueueContext;
  readonly #topology: Topology;
  readonly #blocks: Blocks;
  /** By the address of each queue. */
  readonly #entries = new Map<number, Entry>();
  #nextId = 0;

  constructor(context: QueueContext, topology: Topology, blocks: Blocks) {
    this.#context = context;
    this.#topology = topology;
    this.#blocks = blocks;
  }

  /** Gives every queue a turn, since one may wait for another. Returns what the most active one is doing. */
  advance(): Activity {
    let most: Activity = Activity.idle;
    for (const { queue } of this.#entries.values()) {
      const activity = queue?.advance() ?? Activity.idle;
      if (activity > most) most = activity;
    }
    return most;
  }

  get runningKernels(): RunningKernel[] {
    return [...this.#entries.values()].flatMap(({ queue }) => queue?.running ?? []);
  }

  stopAll(): void {
    for (const { queue } of this.#entries.values()) queue?.stop();
  }

  readonly handlers: Handlers = {
    hsa_queue_create: ({ args: [agent, size, type], exact: [, , , callback, callbackData] }) => {
      demand(isPowerOfTwo(size) && type <= hsa.HSA_QUEUE_TYPE_COOPERATIVE);
      const gpu = this.#topology.agents.get(agent);
      demand(gpu.isGpu, hsa.HSA_STATUS_ERROR);
      demand(size <= QueueSize.most, hsa.HSA_STATUS_ERROR_OUT_OF_RESOURCES);
      demand(size >= QueueSize.least);
      const options = { size, type, features: hsa.HSA_QUEUE_FEATURE_KERNEL_DISPATCH };
      return this.#add(
        options,
        (ring, id) => new Queue(this.#context, ring, { id, gpu, callback, callbackData }),
      );
    },

    hsa_soft_queue_create: ({ args: [region, size, type, features, doorbell] }) => {
      demand(region && isPowerOfTwo(size) && type <= hsa.HSA_QUEUE_TYPE_SINGLE && features);
      this.#topology.pools.get(region, hsa.HSA_STATUS_ERROR_INVALID_REGION);
      return this.#add({ size, type, features, doorbell });
    },

    hsa_queue_destroy: ({ args: [address] }) => {
      const { queue, block } = this.#entryAt(address);
      queue?.stop();
      this.#entries.delete(address);
      this.#blocks.free(block);
    },

    hsa_queue_inactivate: ({ args: [address] }) => this.#entryAt(address).queue?.stop(),

    // The queues take turns, so none can keep another waiting for long whatever its priority.
    hsa_amd_queue_set_priority: ({ args: [address, priority] }) => {
      this.#entryAt(address);
      demand(priority <= hsa.HSA_AMD_QUEUE_PRIORITY_HIGH);
    },

    hsa_amd_queue_cu_set_mask: ({ args: [address, bits, mask] }) => {
      this.#entryAt(address).computeUnits = bits === 0 ? ALL_COMPUTE_UNITS : mask & ALL_COMPUTE_UNITS;
    },
    hsa_amd_queue_cu_get_mask: ({ args: [address, bits] }) =>
      Buffer.concat([u32(this.#entryAt(address).computeUnits)], bits / 8),

    hsa_amd_queue_get_info: ({ args: [address, attribute] }) => {
      const { queue } = this.#entryAt(address);
      demand(queue, hsa.HSA_STATUS_ERROR_INVALID_QUEUE);
      const { gpu, id } = queue.identity;
      const attributes = {
        [hsa.HSA_AMD_QUEUE_INFO_AGENT]: u64(gpu.handle),
        [hsa.HSA_AMD_QUEUE_INFO_DOORBELL_ID]: u64(id),
      };
      return lookUp(attributes, attribute);
    },

    hsa_amd_profiling_set_profiler_enabled: ({ args: [address] }) => void this.#entryAt(address),

    allocate_signals: ({ args: [count] }) => u64(this.#allocate(count * amd_signal_t.size).address),

    // The server stays, and so does memory: a client's destructors may touch its blocks after this.
    hsa_shut_down: () => this.stopAll(),
  };

  #allocate(size: number): Block {
    return this.#blocks.allocate(this.#topology.kernargPool, size, "runtime");
  }

  /** Returns the library's `struct queue_block`. */
  #add(options: Omit<RingOptions, "id">, serve?: (ring: Ring, id: number) => Queue): Uint8Array {
    const block = this.#allocate(bytesOfRing(options.size));
    const id = this.#nextId++;
    const ring = new Ring(this.#context.shared, block.address, { ...options, id });
    this.#entries.set(block.address, {
      block,
      computeUnits: ALL_COMPUTE_UNITS,
      ...(serve && { queue: serve(ring, id) }),
    });
    return u64(block.address, block.size);
  }

  #entryAt(address: number): Entry {
    const entry = this.#entries.get(address);
    demand(entry, hsa.HSA_STATUS_ERROR_INVALID_QUEUE);
    return entry;
  }
}
