/** The lifetime of an open GPU: what it owns, and whether it still works after a fault. */
import {
  type Agent,
  barrierPacket,
  constants as c,
  type Queue,
  type Runtime,
  type SystemEvent,
} from "@gpu/hsa-ffi";
import { LoaderError } from "../../errors.ts";
import { attempt } from "./errors.ts";
import { gpusOf } from "./gpus.ts";
import { choosePools, type Pools } from "./pools.ts";
import { QueuePool } from "./queue-pool.ts";

/** How long a GPU gets to show that it still works after a fault. */
export const RESPONSE_TIMEOUT_MS = 2000;

/** The driver holds a fault against the process, so it outlasts the runtime that reported it. */
let processHasFaulted = false;

export interface Resource extends Disposable {
  /** Stops any kernels of its own. This comes before anything is released. */
  stop?(): void;
}

/** One GPU on one start of the runtime, and all that is alive there. */
export class Context implements Disposable {
  readonly runtime: Runtime;
  readonly gpu: Agent;
  readonly pools: Pools;
  readonly queues: QueuePool;
  /** Every GPU that can be given host memory. */
  readonly hostPeers: readonly Agent[];
  readonly #owned = new Set<Resource>();
  #checkedEvents = 0;
  #needsProbe: boolean;
  #lastProbe = 0;
  #unusable: LoaderError | undefined;

  /** The context owns `runtime` once the constructor has returned. */
  constructor(runtime: Runtime, index: number) {
    const gpus = gpusOf(runtime);
    const gpu = gpus[index];
    if (!gpu) throw new LoaderError("NO_DEVICE", `hsa:${index} has gone`);
    this.runtime = runtime;
    this.gpu = gpu;
    this.pools = choosePools(runtime.agents, gpu);
    this.hostPeers = gpus.filter((peer) => peer.accessTo(this.pools.host) !== "never");
    // Another thread may have used the runtime before this one, and met a fault that this one never heard of.
    this.#needsProbe = processHasFaulted || runtime.library.wasAlreadyLoaded;
    this.queues = QueuePool.acquire(gpu.handle);
  }

  /** The faults of every GPU so far. */
  get events(): readonly SystemEvent[] {
    const { events } = this.runtime;
    processHasFaulted ||= events.length > 0;
    return events;
  }

  /** The runtime reports one memory fault for each start, so it is restarted after one, once nothing depends on it. */
  get shouldRestart(): boolean {
    return this.events.length > 0 && this.#owned.size === 0;
  }

  /** Returns `resource`'s release, which runs at the latest when the context ends. */
  own(resource: Resource): () => void {
    this.#owned.add(resource);
    return () => {
      if (this.#owned.delete(resource)) release([resource]);
    };
  }

  /** The caller ends the loan through `queues`. */
  borrowQueue(): Queue {
    const { runtime, gpu } = this;
    return this.queues.borrow(() => runtime.createQueue(gpu, gpu.number(c.HSA_AGENT_INFO_QUEUE_MIN_SIZE)));
  }

  /**
   * After a memory fault, Linux's driver stops scheduling the process's queues. The runtime would
   * then wait for ever on its next copy, so the GPU is first asked for a sign of life.
   */
  whyUnusable(): LoaderError | undefined {
    if (this.#needsProbe || this.#checkedEvents < this.events.length) {
      this.#needsProbe = false;
      this.#checkedEvents = this.events.length;
      this.#probe();
    }
    return this.#unusable;
  }

  assertUsable(): void {
    const error = this.whyUnusable();
    if (error) throw error;
  }

  /** Once the runtime has made its one report, a GPU that has stopped is the only sign of another fault. */
  hasStoppedUnannounced(): boolean {
    if (!processHasFaulted) return false;
    if (performance.now() - this.#lastProbe > RESPONSE_TIMEOUT_MS) this.#probe();
    return this.#unusable !== undefined;
  }

  #probe(): void {
    if (this.#unusable) return;
    const wasReset = this.events.some(({ type }) => type === "reset");
    if (wasReset || !attempt("check on the GPU", () => this.#responds())) {
      this.#unusable = new LoaderError(
        "DEVICE_LOST",
        "the GPU has stopped running this process's work after a fault; start a new process",
      );
    }
    this.#lastProbe = performance.now();
  }

  #responds(): boolean {
    using done = this.runtime.createSignal(1);
    const queue = this.borrowQueue();
    queue.trySubmit(barrierPacket([], done));
    const responded = done.waitBelow(1, RESPONSE_TIMEOUT_MS) === 0;
    if (responded) this.queues.giveBack(queue);
    else this.queues.stop(queue);
    return responded;
  }

  [Symbol.dispose](): void {
    if (this.runtime.disposed) return;
    const sawFault = this.events.length > 0;
    this.#unusable = new LoaderError("DEVICE_LOST", "the device has been closed");
    const queues = { [Symbol.dispose]: () => QueuePool.release(sawFault) };
    const resources = [...this.#owned, queues, this.runtime];
    this.#owned.clear();
    release(resources);
  }
}

function release(resources: readonly Resource[]): void {
  attempt("release the GPU's resources", () => {
    for (const resource of resources) resource.stop?.();
    for (const resource of resources) resource[Symbol.dispose]();
  });
}
