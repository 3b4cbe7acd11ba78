import { type Agent, hostAddressOf, type Place, viewMemory } from "@gpu/hsa-ffi";
import { type Allocation, addressAt, type MemoryKind, type Region } from "../../device/device.ts";
import { LoaderError } from "../../errors.ts";
import type { Context } from "./context.ts";
import { attempt, hex } from "./errors.ts";
import { assertHeadroom } from "./headroom.ts";

/** A context's allocations and pins. */
export class Memory {
  readonly #context: Context;
  readonly #hostBlocks = new Set<bigint>();
  readonly #pins = new Set<Region>();

  constructor(context: Context) {
    this.#context = context;
  }

  allocate(size: number, kind: MemoryKind): Allocation {
    const { pools, hostPeers, gpu, queues } = this.#context;
    const what = `allocate ${size} bytes of ${kind} memory`;
    if (size > pools[kind].size)
      throw new LoaderError("OUT_OF_MEMORY", `cannot ${what}: there are ${pools[kind].size}`);

    const block = attempt(what, () => {
      if (kind === "device") assertHeadroom(gpu, queues, size, what);
      return pools[kind].allocate(size, kind === "host" ? hostPeers : []);
    });
    if (kind === "host") this.#hostBlocks.add(block.address);
    const free = this.#context.own({
      [Symbol.dispose]: () => {
        this.#hostBlocks.delete(block.address);
        block[Symbol.dispose]();
      },
    });
    return { address: addressAt(block.address), size, kind, [Symbol.dispose]: free };
  }

  view({ address, size, kind }: Allocation): Uint8Array {
    if (kind !== "host" || !this.#hostBlocks.has(address)) {
      throw new LoaderError(
        "BAD_ARGUMENT",
        `only live host memory can be viewed, and ${hex(address)} is not`,
      );
    }
    return viewMemory(address, size);
  }

  pin(bytes: Uint8Array): Allocation {
    const exposed = attempt(`pin ${bytes.length} bytes`, () => this.expose(bytes));
    const region = { address: addressAt(exposed.address), size: bytes.length };
    this.#pins.add(region);
    const unpin = this.#context.own({
      [Symbol.dispose]: () => {
        this.#pins.delete(region);
        exposed[Symbol.dispose]();
      },
    });
    return { ...region, kind: "pinned", [Symbol.dispose]: unpin };
  }

  /** Lets the GPU reach the caller's `bytes` coherently, until the result is disposed. */
  expose(bytes: Uint8Array): Place & Disposable {
    const { runtime, pools, gpu, hostPeers } = this.#context;
    const address = hostAddressOf(bytes);
    const known = runtime.pointerInfo(address);
    // Some releases refuse to lock their own memory.
    if (known?.origin === "pool") {
      if (!this.#hostBlocks.has(known.agentBase)) runtime.allowAccess(known.agentBase, hostPeers);
      return { address, agent: pools.cpu, [Symbol.dispose]: () => {} };
    }
    const lock = pools.host.lock(bytes, [gpu]);
    return { address: lock.address, agent: pools.cpu, [Symbol.dispose]: () => lock[Symbol.dispose]() };
  }

  /** Refuses a range that the GPU cannot reach, since the fault would cost the whole process its GPU. */
  locate(address: bigint, size: number): Place {
    const agent = this.#ownerOf(address, size);
    if (agent) return { address, agent };
    throw new LoaderError(
      "BAD_ARGUMENT",
      `${size} bytes at ${hex(address)} are not within one block of this GPU's memory`,
    );
  }

  #ownerOf(address: bigint, size: number): Agent | undefined {
    const { runtime, pools, gpu } = this.#context;
    const holds = (base: bigint, length: number) =>
      address >= base && address + BigInt(size) <= base + BigInt(length);
    // With some drivers the runtime keeps no record of locks.
    if ([...this.#pins].some((pin) => holds(pin.address, pin.size))) return pools.cpu;
    const known = runtime.pointerInfo(address);
    if (known?.origin !== "pool" || !holds(known.agentBase, known.size)) return undefined;
    const owner = runtime.agents.find((agent) => agent.handle === known.owner);
    return owner === gpu || owner?.type === "cpu" ? owner : undefined;
  }
}
