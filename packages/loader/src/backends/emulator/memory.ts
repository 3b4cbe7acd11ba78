import type { AddressSpace } from "@gpu/emulator";
import { type Allocation, addressAt, type MemoryKind, type Region } from "../../device/device.ts";
import { LoaderError } from "../../errors.ts";
import { checked } from "./errors.ts";

/** As drivers align theirs. */
const ALIGNMENT = 256;
const PAGE = 4096;
/** Pinned memory is mapped from here up, clear of the emulator's own. Addresses are never reused. */
const FIRST_PINNED_ADDRESS = 2n ** 44n;

export class EmulatorMemory {
  readonly #space: AddressSpace;
  /** The live `host` allocations. The rest could be viewed too, but not on a real GPU. */
  readonly #viewable = new Map<bigint, { readonly size: number; hasMailboxes: boolean }>();
  #nextPinned = FIRST_PINNED_ADDRESS;

  constructor(space: AddressSpace) {
    this.#space = space;
  }

  allocate(size: number, kind: MemoryKind): Allocation {
    const address = checked(() => this.#space.allocate(size, ALIGNMENT, { isPrivate: kind === "device" }));
    if (address === undefined) {
      throw new LoaderError("OUT_OF_MEMORY", `the emulator's 4 GiB have no room for ${size} more bytes`);
    }
    if (kind === "host") this.#viewable.set(address, { size, hasMailboxes: false });
    return allocation(address, size, kind, () => {
      this.#viewable.delete(address);
      this.#space.free(address);
    });
  }

  view({ address, size }: Allocation): Uint8Array {
    if (!this.#viewable.has(address)) {
      throw new LoaderError("BAD_ARGUMENT", "only a host allocation that has not been freed can be viewed");
    }
    return this.bytesAt(address, size);
  }

  markMailboxes({ address, size }: Region): void {
    checked(() => this.#space.markMailboxes(address, size));
    const host = this.#hostAllocationAt(address);
    if (host) host.hasMailboxes = true;
  }

  /** Whether the library's caller can write to an address directly. An RPC buffer is the server's alone. */
  isTheCallers(address: bigint): boolean {
    return address >= FIRST_PINNED_ADDRESS || this.#hostAllocationAt(address)?.hasMailboxes === false;
  }

  pin(bytes: Uint8Array): Allocation {
    // Atomics need the same alignment on both sides.
    const address = this.#nextPinned + BigInt(bytes.byteOffset % PAGE);
    checked(() => this.#space.map(address, bytes));
    this.#nextPinned += BigInt((Math.ceil(bytes.length / PAGE) + 2) * PAGE);
    return allocation(address, bytes.length, "pinned", () => this.#space.unmap(address));
  }

  bytesAt(address: bigint, size: number): Uint8Array {
    return checked(() => this.#space.view(address, size));
  }

  #hostAllocationAt(address: bigint) {
    return [...this.#viewable].find(([start, { size }]) => address >= start && address - start < size)?.[1];
  }
}

function allocation(address: bigint, size: number, kind: Allocation["kind"], free: () => void): Allocation {
  let isLive = true;
  return {
    address: addressAt(address),
    size,
    kind,
    [Symbol.dispose]() {
      if (isLive) free();
      isLive = false;
    },
  };
}
