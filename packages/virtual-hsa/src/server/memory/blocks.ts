/** The blocks of the shared memory that the program knows of. */

import type { AddressSpace } from "@gpu/emulator";
import * as hsa from "../../generated/constants.ts";
import type { Journal } from "../journal.ts";
import { StatusError } from "../link/calls.ts";
import { type Agent, PAGE, POOL_BYTES, type Pool } from "../system/topology.ts";
import type { SharedMemory } from "./shared-memory.ts";

/** A driver aligns large blocks to this. HIP's device `free` counts on it to find the slab that a pointer is in. */
const HUGE_PAGE = 2 ** 21;

export const alignUp = (size: number, alignment: number) => Math.ceil(size / alignment) * alignment;
export const hex = (address: number | bigint) => `0x${address.toString(16)}`;

/** A range of memory that the runtime can be asked about. */
export interface Tracked {
  readonly address: number;
  /** This is the size that was asked for. */
  readonly size: number;
  readonly pool: Pool;
  /** The GPUs that the program has given access. Every GPU can reach it all the same. */
  gpus: readonly Agent[];
  userData: bigint;
}

export interface Block extends Tracked {
  /** The program has asked for an `allocation`. `runtime` is for signals and queues. */
  readonly kind: "allocation" | "image" | "runtime";
  /** How far kernels and copies may go, which is past `size` if there is slack. */
  readonly reach: number;
}

export const memoryKindOf = ({ owner }: Pool) => (owner.isGpu ? "device" : "host");

export class Blocks {
  readonly #space: AddressSpace;
  readonly #shared: SharedMemory;
  readonly #journal: Journal;
  readonly #hasSlack: boolean;
  /** Sorted by address. */
  readonly #blocks: Block[] = [];
  #usedBytes = 0;

  constructor(space: AddressSpace, shared: SharedMemory, journal: Journal, hasSlack: boolean) {
    this.#space = space;
    this.#shared = shared;
    this.#journal = journal;
    this.#hasSlack = hasSlack;
  }

  get availableBytes(): number {
    return POOL_BYTES - this.#usedBytes;
  }

  get all(): readonly Block[] {
    return this.#blocks;
  }

  /** The block is zero, as a driver's fresh pages are. It shares no page with another, so each has its own protection. */
  allocate(pool: Pool, size: number, kind: "allocation" | "runtime"): Block {
    // Compilers load kernel arguments in wider pieces than they declare.
    const hasSlack = this.#hasSlack || pool.flags & hsa.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT;
    const footprint = alignUp(size, PAGE);
    const reach = hasSlack ? footprint : size;
    // The program reaches such a block only by a copy or a fill, of which `willWrite` hears.
    const isPrivate = kind === "allocation" && !pool.isHostAccessible;
    const address =
      footprint <= this.availableBytes
        ? this.#space.allocate(reach, size >= HUGE_PAGE ? HUGE_PAGE : PAGE, { isPrivate })
        : undefined;
    if (address === undefined) throw this.#noRoomFor(size);

    this.#shared.zero(Number(address), reach);
    this.#usedBytes += footprint;
    if (kind === "allocation") this.#journal.memoryChanged(memoryKindOf(pool), size);
    return this.#add({ address: Number(address), size, reach, pool, kind });
  }

  free(block: Block): void {
    this.forget(block);
    this.#space.free(BigInt(block.address));
    this.#shared.discard(block.address, block.reach);
    this.#usedBytes -= alignUp(block.size, PAGE);
    if (block.kind === "allocation") this.#journal.memoryChanged(memoryKindOf(block.pool), -block.size);
  }

  /** Tells the machine's probes that the host is about to write a range, which must be within one block or outside all. */
  willWrite(address: number, size: number): void {
    if (this.containing(address)?.kind === "allocation") this.#space.view(BigInt(address), size);
  }

  /** Enters an image that the emulator has loaded. */
  addImage(pool: Pool, address: number, size: number): Block {
    return this.#add({ address, size, reach: size, pool, kind: "image" });
  }

  forget({ address }: Block): void {
    this.#blocks.splice(this.#positionAfter(address) - 1, 1);
  }

  /** The last block that starts at or before `address`. */
  before(address: number): Block | undefined {
    return this.#blocks[this.#positionAfter(address) - 1];
  }

  containing(address: number): Block | undefined {
    const block = this.before(address);
    return block && address < block.address + block.reach ? block : undefined;
  }

  #add(fields: Omit<Block, "gpus" | "userData">): Block {
    const { owner } = fields.pool;
    const block = { ...fields, gpus: owner.isGpu ? [owner] : [], userData: 0n };
    this.#blocks.splice(this.#positionAfter(block.address), 0, block);
    return block;
  }

  #positionAfter(address: number): number {
    let [low, high] = [0, this.#blocks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#blocks[middle] as Block).address <= address) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #noRoomFor(size: number): StatusError {
    const status =
      size > POOL_BYTES ? hsa.HSA_STATUS_ERROR_INVALID_ALLOCATION : hsa.HSA_STATUS_ERROR_OUT_OF_RESOURCES;
    const limit = `${POOL_BYTES / 2 ** 30} of the emulator's 4 GiB`;
    return new StatusError(
      status,
      `cannot allocate ${size} bytes: device and host allocations share ${limit}`,
    );
  }
}
