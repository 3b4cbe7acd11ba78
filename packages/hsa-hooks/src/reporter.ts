import { Agent, type Library, memoryType, type PointerInfo, pointerInfo } from "@gpu/hsa-ffi";
import type { HookMessage, MemoryEvent } from "./events.ts";

type Origin = Pick<MemoryEvent, "device" | "type">;

const SMALLEST_SIZE = 1;
const UNKNOWN_ORIGIN: Origin = { device: "hsa", type: "device" };

/** Turns calls into events. It never throws, since the call itself has to go through. */
export class Reporter {
  readonly #library: Library;
  readonly #post: (message: HookMessage) => void;
  /** Each block's origin is kept in case the runtime cannot be asked about it. */
  readonly #origins = new Map<bigint, Origin>();

  constructor(library: Library, post: (message: HookMessage) => void) {
    this.#library = library;
    this.#post = post;
  }

  allocated(pool: bigint, address: bigint, size: number): void {
    let origin = UNKNOWN_ORIGIN;
    try {
      origin = this.#originOfPool(pool);
    } catch (error) {
      this.#warn(
        address,
        `was allocated from a pool that cannot be identified (${(error as Error).message})`,
      );
    }
    this.#origins.set(address, origin);
    this.#post({ event: "alloc", address, size, ...origin });
  }

  freeing(address: bigint): void {
    try {
      const info = pointerInfo(this.#library, address);
      if (info?.origin !== "pool" || info.agentBase !== address) {
        this.#warn(address, "is being freed, but is not a block that HSA allocated");
        return;
      }
      this.#post({ event: "free", address, size: info.size, ...this.#originOfBlock(info) });
    } catch (error) {
      this.#warn(address, `is being freed, and its size is unknown (${(error as Error).message})`);
      this.#post({
        event: "free",
        address,
        size: SMALLEST_SIZE,
        ...(this.#origins.get(address) ?? UNKNOWN_ORIGIN),
      });
    }
    this.#origins.delete(address);
  }

  /** Handles are not remembered: the runtime may have been restarted since the last call. */
  #originOfPool(handle: bigint): Origin {
    for (const agent of Agent.all(this.#library)) {
      const pool = agent.pools.find((candidate) => candidate.handle === handle);
      if (pool) return { device: this.#nameOf(agent.handle), type: pool.type };
    }
    throw new Error("no agent has it");
  }

  #originOfBlock({ owner, flags }: PointerInfo): Origin {
    const device = this.#nameOf(owner);
    return { device, type: memoryType(device !== "host", flags) };
  }

  #nameOf(agent: bigint): string {
    const gpus = Agent.all(this.#library).filter(({ type }) => type === "gpu");
    const index = gpus.findIndex(({ handle }) => handle === agent);
    return index < 0 ? "host" : `hsa:${index}`;
  }

  #warn(address: bigint, text: string): void {
    this.#post({ event: "warning", text: `0x${address.toString(16)} ${text}` });
  }
}
