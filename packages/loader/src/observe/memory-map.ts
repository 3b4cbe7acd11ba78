import { IntervalTree } from "./interval-tree.ts";

/**
 * `device`: coarse-grained, on a GPU. `managed`: fine-grained or the host's, and reachable from a GPU.
 * `pinned`: the caller's own memory.
 */
export type MemoryType = "device" | "managed" | "pinned";

/** A live allocation, and the kind of memory that it is. */
export interface MemoryBlock {
  readonly address: bigint;
  readonly size: number;
  /** Such as `cuda:0`. */
  readonly device: string;
  readonly type: MemoryType;
}

/** `alloc` comes after the memory exists, and `free` before it goes. */
export interface MemoryEvent extends MemoryBlock {
  readonly event: "alloc" | "free";
}

/** Hears of one allocation or free. */
export type MemoryListener = (event: MemoryEvent) => void;

/** The live allocations, as the events that it has been given tell. */
export class MemoryMap {
  readonly #tree = new IntervalTree<MemoryBlock>();
  /** Several can start at one address: the same bytes may be pinned twice. */
  readonly #byAddress = new Map<bigint, MemoryBlock[]>();
  readonly #subscriptions = new Set<{ readonly listener: MemoryListener }>();

  /** The allocation that holds `address`. There is none for plain host memory, or for one past an end. */
  classify(address: bigint): MemoryBlock | undefined {
    return this.#tree.find(address);
  }

  /** Oldest first. */
  allocations(): MemoryBlock[] {
    return this.#tree.items();
  }

  /** With `existing`, the listener first hears an `alloc` for each allocation that there is. Dispose to stop. */
  subscribe(listener: MemoryListener, { existing = false } = {}): Disposable {
    const subscription = { listener };
    const known = existing ? this.allocations() : [];
    this.#subscriptions.add(subscription);
    for (const block of known) tell(listener, { event: "alloc", ...block });
    return { [Symbol.dispose]: () => this.#subscriptions.delete(subscription) };
  }

  /** Takes in an event, from a device or from elsewhere. Listeners can classify its memory either way. */
  record(event: MemoryEvent): void {
    if (event.event === "alloc") this.#add(event);
    for (const { listener } of [...this.#subscriptions]) tell(listener, event);
    if (event.event === "free") this.#remove(event);
  }

  #add({ address, size, device, type }: MemoryBlock): void {
    const block = Object.freeze({ address, size, device, type });
    this.#tree.add(block);
    this.#byAddress.set(address, [...(this.#byAddress.get(address) ?? []), block]);
  }

  /** A free may not know its size, so failing an exact match it takes the newest block at the address. */
  #remove({ address, size, type }: MemoryBlock): void {
    const blocks = this.#byAddress.get(address) ?? [];
    const exact = blocks.findLastIndex((block) => block.size === size && block.type === type);
    for (const block of blocks.splice(exact, 1)) this.#tree.delete(block);
    if (blocks.length === 0) this.#byAddress.delete(address);
  }
}

/** An exception would otherwise lose the allocation that is being returned, or stop a free. */
function tell(listener: MemoryListener, event: MemoryEvent): void {
  try {
    listener(event);
  } catch (error) {
    process.emitWarning(`a memory listener threw: ${String(error)}`, { code: "GPU_LISTENER_FAILED" });
  }
}
