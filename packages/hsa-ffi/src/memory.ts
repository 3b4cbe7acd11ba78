/** Blocks from pools, locks on the caller's memory, and what the runtime knows of an address. */
import * as c from "./generated/constants.ts";
import { hsa_amd_pointer_info_t } from "./generated/layouts.ts";
import type { Library } from "./library.ts";
import { hostAddressOf, queryBigInt } from "./native.ts";
import { Owner } from "./owner.ts";

export interface AgentHandle {
  readonly handle: bigint;
}

const handlesOf = (agents: readonly AgentHandle[]) => BigUint64Array.from(agents, (agent) => agent.handle);

/** `address` is the start of a block from a pool. */
export function allowAccess(library: Library, address: bigint, agents: readonly AgentHandle[]): void {
  library.checked.hsa_amd_agents_allow_access(agents.length, handlesOf(agents), null, address);
}

/** Memory from a pool. Disposing frees it. */
export class Allocation extends Owner {
  readonly address: bigint;
  readonly size: number;
  readonly #library: Library;

  constructor(library: Library, address: bigint, size: number) {
    super(() => library.checked.hsa_amd_memory_pool_free(address));
    this.address = address;
    this.size = size;
    this.#library = library;
  }

  /** Sets every whole 32-bit word to `value`. */
  fill(value: number): void {
    this.#library.checked.hsa_amd_memory_fill(this.address, value, Math.floor(this.size / 4));
  }
}

const PAGE_SIZE = 4096n;
const lockedStarts = new Set<bigint>();

/**
 * The runtime unlocks by start address alone, and if two locks of different lengths share one, it
 * silently releases neither. Locks cover whole pages, so any other byte of the first page serves too.
 */
function unusedStart(address: bigint): bigint {
  const page = address - (address % PAGE_SIZE);
  for (let step = 0n; step < PAGE_SIZE; step++) {
    const start = page + ((address + step) % PAGE_SIZE);
    if (!lockedStarts.has(start)) return start;
  }
  throw new RangeError(`one page of memory cannot be locked more than ${PAGE_SIZE} times at once`);
}

/** The caller's own memory, pinned. Disposing unlocks it. */
export class LockedMemory extends Owner {
  /** Where GPUs see the bytes, which is seldom where the host does. */
  readonly address: bigint;
  /** The lock holds the bytes, so that they are not collected while a GPU can reach them. */
  readonly bytes: Uint8Array;

  constructor(library: Library, pool: bigint, bytes: Uint8Array, agents: readonly AgentHandle[]) {
    if (bytes.length === 0) throw new RangeError("cannot lock 0 bytes");
    const host = hostAddressOf(bytes);
    const start = unusedStart(host);
    const size = Math.max(1, bytes.length - Number(start - host));
    const agentStart = queryBigInt((out) =>
      library.checked.hsa_amd_memory_lock_to_pool(
        start,
        size,
        handlesOf(agents),
        agents.length,
        pool,
        0,
        out,
      ),
    );
    lockedStarts.add(start);
    super(() => {
      lockedStarts.delete(start);
      library.checked.hsa_amd_memory_unlock(start);
    });
    this.address = agentStart + (host - start);
    this.bytes = bytes;
  }
}

/** What the runtime knows of the block that holds an address. */
export interface PointerInfo {
  /** `pool` memory was allocated by the runtime. `other` is imported from another process or API. */
  readonly origin: "pool" | "locked" | "other";
  readonly agentBase: bigint;
  readonly hostBase: bigint;
  readonly size: number;
  readonly owner: bigint;
  /** The pool's global flags. Older runtimes report none. */
  readonly flags: number;
}

/** What the runtime knows of the block that holds `address`, if it knows of one. */
export function pointerInfo(library: Library, address: bigint): PointerInfo | undefined {
  if (address === 0n) return undefined;
  const { size, offsets } = hsa_amd_pointer_info_t;
  const info = Buffer.alloc(size);
  info.writeUInt32LE(size, offsets.size);
  library.checked.hsa_amd_pointer_info(address, info, null, null, null);

  const type = info.readUInt32LE(offsets.type);
  if (type === c.HSA_EXT_POINTER_TYPE_UNKNOWN) return undefined;
  const foreign = type === c.HSA_EXT_POINTER_TYPE_LOCKED ? "locked" : "other";
  return {
    origin: type === c.HSA_EXT_POINTER_TYPE_HSA ? "pool" : foreign,
    agentBase: info.readBigUInt64LE(offsets.agentBaseAddress),
    hostBase: info.readBigUInt64LE(offsets.hostBaseAddress),
    size: Number(info.readBigUInt64LE(offsets.sizeInBytes)),
    owner: info.readBigUInt64LE(offsets.agentOwner),
    flags: info.readUInt32LE(offsets.global_flags),
  };
}
