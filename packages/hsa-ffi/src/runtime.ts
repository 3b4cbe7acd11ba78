import { Agent } from "./agent.ts";
import { Executable } from "./executable.ts";
import { withDefaultVariable } from "./libc.ts";
import { Library } from "./library.ts";
import { allowAccess, type PointerInfo, pointerInfo } from "./memory.ts";
import { Owner } from "./owner.ts";
import { Queue } from "./queue.ts";
import { queueErrorThread } from "./queue-errors.ts";
import { Signal } from "./signal.ts";
import { type SystemEvent, SystemEvents } from "./system-events.ts";

/** Which runtime to start, and how it treats a kernel's faults. */
export interface RuntimeOptions {
  readonly library?: Library;
  /** Collect memory faults and resets in `events`. Otherwise the runtime aborts the process on one. */
  readonly catchFaults?: boolean;
  /**
   * Set this to false to ask the runtime not to write a GPU core file when a kernel traps. It counts only if the runtime
   * starts now, and ROCr 6 ignores it. `HSA_DISABLE_COREDUMP_ON_EXCEPTION` in the environment overrides it.
   */
  readonly coreDumps?: boolean;
}

/** One end of a copy: an address that the GPU doing the copy can reach, and the agent whose memory it is. */
export interface Place {
  readonly address: bigint;
  readonly agent: Agent;
}

/** One reference to the process's HSA runtime. Dispose of all that came from it first. */
export class Runtime extends Owner {
  readonly library: Library;
  readonly agents: readonly Agent[];
  readonly #events: SystemEvents | undefined;

  constructor({ library = Library.open(), catchFaults = false, coreDumps = true }: RuntimeOptions = {}) {
    if (catchFaults) queueErrorThread(); // Its caller will make queues, so the thread starts while the runtime does.
    const start = () => library.checked.hsa_init();
    if (coreDumps) start();
    else withDefaultVariable("HSA_DISABLE_COREDUMP_ON_EXCEPTION", "1", start);
    super(() => library.checked.hsa_shut_down());
    try {
      this.library = library;
      this.agents = Agent.all(library);
      if (catchFaults) this.#events = new SystemEvents(library);
    } catch (error) {
      this[Symbol.dispose]();
      throw error;
    }
  }

  /** The system events so far. The runtime reports only its first memory fault, until it is shut down. */
  get events(): readonly SystemEvent[] {
    return this.#events?.all ?? [];
  }

  /** Creates a signal with this first value. */
  createSignal(value: number): Signal {
    return new Signal(this.library, value);
  }

  /** `size` counts packets, and is a power of two within the agent's limits. */
  createQueue(agent: Agent, size: number): Queue {
    return new Queue(agent, size);
  }

  /** Loads a code object on a GPU. */
  load(agent: Agent, codeObject: Uint8Array): Executable {
    return new Executable(agent, codeObject);
  }

  /** Gives a block from a pool, which starts at `address`, to its owner and `agents` alone. */
  allowAccess(address: bigint, agents: readonly Agent[]): void {
    allowAccess(this.library, address, agents);
  }

  /** Describes the block that holds `address`, if the runtime knows of one. */
  pointerInfo(address: bigint): PointerInfo | undefined {
    return pointerInfo(this.library, address);
  }

  /** Starts a copy that decrements `completion` when it is done, or makes it negative if it fails. */
  startCopy(to: Place, from: Place, size: number, completion: Signal): void {
    // The runtime would accept it, and never signal.
    if (size === 0) throw new RangeError("cannot copy 0 bytes");
    const { hsa_amd_memory_async_copy } = this.library.checked;
    hsa_amd_memory_async_copy(
      to.address,
      to.agent.handle,
      from.address,
      from.agent.handle,
      size,
      0,
      null,
      completion.handle,
    );
  }
}
