import * as c from "./generated/constants.ts";
import type { Library } from "./library.ts";
import { type AgentHandle, Allocation, allowAccess, LockedMemory } from "./memory.ts";
import { queryBigInt, queryNumber } from "./native.ts";

/** `device` memory is coarse-grained, on a GPU. `managed` memory is fine-grained or the host's, and a GPU can reach it. */
export type MemoryType = "device" | "managed";

/** The one rule that types a pool, and so whatever is allocated from it. */
export function memoryType(ownedByGpu: boolean, globalFlags: number): MemoryType {
  return ownedByGpu && globalFlags & c.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED ? "device" : "managed";
}

/** A kind of memory that an agent owns, from which blocks are allocated. */
export class MemoryPool {
  readonly handle: bigint;
  readonly #library: Library;
  readonly #ownedByGpu: boolean;

  constructor(library: Library, handle: bigint, ownedByGpu: boolean) {
    this.handle = handle;
    this.#library = library;
    this.#ownedByGpu = ownedByGpu;
  }

  /** Every pool is global but the one that describes a GPU's LDS. */
  get isGlobal(): boolean {
    return this.number(c.HSA_AMD_MEMORY_POOL_INFO_SEGMENT) === c.HSA_AMD_SEGMENT_GLOBAL;
  }

  /** The `HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_*` bits. */
  get flags(): number {
    return this.isGlobal ? this.number(c.HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS) : 0;
  }

  /** How many bytes it has in all. */
  get size(): number {
    return this.number(c.HSA_AMD_MEMORY_POOL_INFO_SIZE);
  }

  /** Whether the runtime lets programs allocate from it. */
  get canAllocate(): boolean {
    return this.number(c.HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALLOWED) !== 0;
  }

  /** What its memory is, by its owner and its flags. */
  get type(): MemoryType {
    return memoryType(this.#ownedByGpu, this.flags);
  }

  /** Reads a numeric `hsa_amd_memory_pool_info_t` attribute. */
  number(attribute: number): number {
    return queryNumber((out) =>
      this.#library.checked.hsa_amd_memory_pool_get_info(this.handle, attribute, out),
    );
  }

  /** Allocates `size` bytes for the pool's owner, and for `agents` besides. */
  allocate(size: number, agents: readonly AgentHandle[] = []): Allocation {
    const address = queryBigInt((out) =>
      this.#library.checked.hsa_amd_memory_pool_allocate(this.handle, size, 0, out),
    );
    const allocation = new Allocation(this.#library, address, size);
    try {
      if (agents.length > 0) allowAccess(this.#library, address, agents);
      return allocation;
    } catch (error) {
      allocation[Symbol.dispose]();
      throw error;
    }
  }

  /** Pins the caller's own memory for `agents`, with the coherence of this pool, which must be a CPU's. */
  lock(bytes: Uint8Array, agents: readonly AgentHandle[]): LockedMemory {
    return new LockedMemory(this.#library, this.handle, bytes, agents);
  }
}
