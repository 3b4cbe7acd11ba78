import { EmulatorError } from "../error.ts";
import { Aperture, Area, DWORD_RANGE, FAST_MEMORY, GRANULE } from "../layout.ts";
import { alignUp, counted, hex } from "../numbers.ts";
import type { AllocationOptions, Probe } from "../probes.ts";
import { Allocator, type Block } from "./allocator.ts";
import type { Memory } from "./memory.ts";

/** The device's memory, as the host manages it. */
export interface AddressSpace {
  /** Returns nothing if there is no room. The contents are unspecified. `alignment` is a power of two. */
  allocate(size: number, alignment?: number, options?: AllocationOptions): bigint | undefined;
  /** Returns false if no live block starts at `address`. A kernel that touches the block from now on faults. */
  free(address: bigint): boolean;
  /** The bytes themselves, which must all be in one block or one mapping. */
  view(address: bigint, size: number): Uint8Array;
  /**
   * Makes mailboxes of the aligned 64-byte lines in a range of one block, until that is freed. A wave that stores to
   * one is held until the caller has been between two `step`s, so that it cannot outrun what it asked of the host.
   */
  markMailboxes(address: bigint, size: number): void;
  /** Puts the embedder's own memory at `address`. While there is any, kernels run on the calling thread only. */
  map(address: bigint, bytes: Uint8Array, options?: { readonly writable?: boolean }): void;
  /** Takes away the mapping that starts at `address`, with any translations of code in it. */
  unmap(address: bigint): void;
}

/** One of the host's allocations, or one that it has freed and whose memory is not yet in use again. */
export interface NearBlock {
  readonly address: number;
  readonly size: number;
  readonly isFreed: boolean;
}

/** The blocks on either side of an address, which explain a bad access. */
export interface NearBlocks {
  /** This one starts at or before the address, and so may hold it. */
  readonly before: NearBlock | undefined;
  readonly after: NearBlock | undefined;
}

/** How far after an address `blocksNear` looks. */
const NEAR_BYTES = 4096;

const describeBlock = ({ start, size }: Block) =>
  `block of ${counted(size, "byte")} at ${hex(FAST_MEMORY + start)}`;

export class HostAddressSpace implements AddressSpace {
  readonly allocator = new Allocator(Area.heap, Area.heapEnd);
  readonly memory: Memory;
  readonly #beforeMapping: () => void;
  readonly #probe: Probe | undefined;
  /** The owners of what the host has allocated, and of what the emulator has reserved for itself. */
  readonly #host = this.allocator.addOwner();
  readonly #emulator = this.allocator.addOwner();

  constructor(memory: Memory, beforeMapping: () => void, probe?: Probe) {
    this.memory = memory;
    this.#beforeMapping = beforeMapping;
    this.#probe = probe;
  }

  allocate(size: number, alignment = 1, options: AllocationOptions = {}): bigint | undefined {
    return this.allocateFor(this.#host, size, alignment, options);
  }

  free(address: bigint): boolean {
    return this.freeFor(this.#host, address);
  }

  allocateFor(
    owner: number,
    size: number,
    alignment: number,
    options: AllocationOptions,
  ): bigint | undefined {
    if (!(size >= 0 && Number.isInteger(size) && Number.isInteger(Math.log2(alignment)) && alignment >= 1)) {
      throw new EmulatorError("BAD_ARGUMENT", `cannot allocate ${size} bytes aligned to ${alignment}`);
    }
    const block = this.allocator.allocate(size, alignment, owner);
    if (!block) return undefined;
    this.memory.permit(block.start, size, "write");
    const address = BigInt(FAST_MEMORY + block.start);
    this.#probe?.allocated?.(address, size, options);
    return address;
  }

  freeFor(owner: number, address: bigint): boolean {
    const block = this.blockAt(address, owner);
    if (!block) return false;
    this.memory.permit(block.start, block.size, "none");
    this.allocator.quarantine(block);
    this.#probe?.freed?.(address, block.size);
    return true;
  }

  blockAt(address: bigint, owner: number): Block | undefined {
    const block = this.allocator.blockAt(Number(address) - FAST_MEMORY);
    return block?.owner === owner ? block : undefined;
  }

  view(address: bigint, size: number): Uint8Array {
    if (size === 0) return new Uint8Array(0);
    const view = size > 0 ? this.memory.view(Number(address), size) : undefined;
    if (view) this.#probe?.viewed?.(address, size);
    if (view) return new Uint8Array(view.buffer, view.byteOffset, size);
    throw new EmulatorError(
      "BAD_ARGUMENT",
      `the ${size} bytes at ${hex(address)} are not all in one allocation`,
    );
  }

  markMailboxes(address: bigint, size: number): void {
    const { memory } = this;
    const start = Number(address);
    if (memory.find(start, size) !== memory.fast || !memory.isWritable(memory.fast, start))
      throw new EmulatorError(
        "BAD_ARGUMENT",
        `the ${size} bytes at ${hex(address)} are not all in one block`,
      );
    memory.markMailbox(start - FAST_MEMORY, size);
    this.#probe?.mailboxesMarked?.(address, size);
  }

  map(address: bigint, bytes: Uint8Array, { writable = true } = {}): void {
    this.#beforeMapping();
    const start = Number(address);
    const isUsable = start >= 0 && start + bytes.length <= Aperture.lds * DWORD_RANGE;
    if (!isUsable || !this.memory.map(start, bytes, writable)) {
      throw new EmulatorError(
        "BAD_ARGUMENT",
        `cannot map ${bytes.length} bytes at ${hex(address)}: the range is taken`,
      );
    }
  }

  unmap(address: bigint): void {
    const mapping = this.memory.unmap(Number(address));
    if (!mapping) throw new EmulatorError("BAD_ARGUMENT", `no mapping starts at ${hex(address)}`);
    if (mapping.holdsCode) this.invalidateCode();
  }

  invalidateCode(): void {
    Atomics.add(this.memory.words, Area.codeEpoch / 4, 1);
  }

  /** Memory for the emulator's own use, which no program may touch until it is permitted. */
  reserve(size: number, purpose: string, alignment = 1): Block {
    const block = this.allocator.allocate(size, alignment, this.#emulator);
    if (!block)
      throw new EmulatorError(
        "OUT_OF_MEMORY",
        `the emulator's 4 GiB have no room for ${purpose} (${size} bytes)`,
      );
    return block;
  }

  /** As {@link HostAddressSpace.reserve}, without touching pages that are zero already. */
  reserveZeroed(size: number, purpose: string, alignment: number): Block {
    const { untouchedFrom } = this.allocator;
    const block = this.reserve(size, purpose, alignment);
    this.memory.bytes.fill(0, block.start, Math.min(block.start + size, untouchedFrom));
    return block;
  }

  release(block: Block): void {
    this.allocator.release(block);
  }

  blocksNear(address: number): NearBlocks {
    const [before, after] = this.allocator
      .around(address - FAST_MEMORY, NEAR_BYTES, ({ owner }) => owner !== this.#emulator)
      .map(
        (found) =>
          found && { address: FAST_MEMORY + found.block.start, size: found.block.size, isFreed: found.freed },
      );
    return { before, after };
  }

  /** Where an address that a kernel may not touch lies, completing "which is …". */
  explain(address: number): string {
    const next = this.allocator.blockAt(alignUp(address - FAST_MEMORY + 1, GRANULE));
    const early = next && next.start - (address - FAST_MEMORY);
    // The granule between two blocks goes to the nearer.
    if (next && early && early <= GRANULE / 2 && next.owner !== this.#emulator)
      return `${counted(early, "byte")} before the ${describeBlock(next)}`;

    const found = this.allocator.explain(address - FAST_MEMORY);
    if (!found || found.block.owner === this.#emulator)
      return address < 0x1_0000 ? "a null pointer, or near one" : "not mapped";
    const { block, freed } = found;
    const offset = address - FAST_MEMORY - block.start;
    const what = describeBlock(block);
    if (freed) return `${counted(offset, "byte")} into a freed ${what}: a use after free`;
    return offset < block.size
      ? `partly past the end of the ${what}`
      : `${counted(offset - block.size, "byte")} past the end of the ${what}`;
  }
}
