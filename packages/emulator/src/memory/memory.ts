import { EmulatorError } from "../error.ts";
import { Area, FAST_MEMORY, GRANULE, GRANULE_SHIFT, MAILBOX, PAGES, READ_ONLY } from "../layout.ts";
import { enterBlock, type Permission } from "./allocation-table.ts";
import { ForeignAccess, type ForeignMemory } from "./foreign.ts";

/** The whole range at once. The system backs only the pages that are touched, and views stay valid. */
function reserve(): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: PAGES, maximum: PAGES, shared: true });
  } catch (cause) {
    const advice = "raise the limit on virtual memory (ulimit -v), or close other emulated devices";
    throw new EmulatorError("OUT_OF_MEMORY", `the emulator cannot reserve its address space; ${advice}`, {
      cause,
    });
  }
}

/** @internal Only the DOM's types have WebAssembly's, and a user of this package need not have those. */
export function createMemory(): WebAssembly.Memory {
  const memory = reserve();
  const words = new Int32Array(memory.buffer);
  for (let at = 0; at < 64; at++) {
    words[Area.laneMasks / 4 + at] = -(((at >> 2) >> (at & 3)) & 1);
    words[Area.laneIds / 4 + at] = at;
  }
  return memory;
}

/** Bytes that start at a device address. */
export interface Mapping {
  readonly address: number;
  readonly bytes: Uint8Array;
  readonly view: DataView;
  readonly writable: boolean;
  /** Whether instructions were fetched from it. */
  holdsCode: boolean;
}

/** One thread's view of the device's addresses: the shared memory, and whatever this thread has mapped besides. */
export class Memory {
  /** @internal */
  readonly wasm: WebAssembly.Memory;
  readonly bytes: Uint8Array;
  readonly words: Uint32Array;
  readonly fast: Mapping;
  readonly foreign: ForeignAccess | undefined;
  /** Sorted by address. */
  readonly #mappings: Mapping[] = [];
  #recent: Mapping | undefined;
  readonly #onUnmapped: ((address: number) => void) | undefined;

  /** @internal */
  constructor(wasm: WebAssembly.Memory, onUnmapped?: (address: number) => void, foreign?: ForeignMemory) {
    this.wasm = wasm;
    this.bytes = new Uint8Array(wasm.buffer);
    this.words = new Uint32Array(wasm.buffer);
    this.fast = {
      address: FAST_MEMORY,
      bytes: this.bytes,
      view: new DataView(wasm.buffer),
      writable: true,
      holdsCode: true,
    };
    this.#onUnmapped = onUnmapped;
    this.foreign = foreign && new ForeignAccess(foreign);
  }

  get hasMappings(): boolean {
    return this.#mappings.length > 0 || this.#onUnmapped !== undefined;
  }

  /** Enters a range of the shared memory in the allocation table. `offset` starts a granule. */
  permit(offset: number, size: number, access: Permission): void {
    enterBlock(this.bytes, offset, size, access);
  }

  /** Marks the granules that lie wholly in a writable range. */
  markMailbox(offset: number, size: number): void {
    const entryAt = (granule: number) => Area.allocationTable + granule;
    this.bytes.fill(
      MAILBOX,
      entryAt(Math.ceil(offset / GRANULE)),
      entryAt(Math.floor((offset + size) / GRANULE)),
    );
  }

  /** Returns false if the range overlaps another. */
  map(address: number, bytes: Uint8Array, writable: boolean): boolean {
    const position = this.#positionAfter(address);
    const neighbours = [this.fast, this.#mappings[position - 1], this.#mappings[position]];
    const overlaps = (other?: Mapping) =>
      other && other.address < address + bytes.length && address < other.address + other.bytes.length;
    if (neighbours.some(overlaps)) return false;
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#mappings.splice(position, 0, { address, bytes, view, writable, holdsCode: false });
    return true;
  }

  unmap(address: number): Mapping | undefined {
    const position = this.#positionAfter(address) - 1;
    if (this.#mappings[position]?.address !== address) return undefined;
    this.#recent = undefined;
    return this.#mappings.splice(position, 1)[0];
  }

  /** Whether an address is none of this memory's, and so is left to the foreign one. */
  isForeign(address: number): boolean {
    return Number.isSafeInteger(address) && !holds(this.fast, address, 1) && !this.find(address, 1);
  }

  /** The mapping that holds all of a range, if the range is in use. */
  find(address: number, size: number): Mapping | undefined {
    if (holds(this.fast, address, size))
      return this.#isAllocated(address - FAST_MEMORY, size) ? this.fast : undefined;
    if (this.#recent && holds(this.#recent, address, size)) return this.#recent;
    let mapping = this.#mappingAt(address);
    if (!mapping && this.#onUnmapped) {
      this.#onUnmapped(address);
      mapping = this.#mappingAt(address);
    }
    this.#recent = mapping;
    return mapping && holds(mapping, address, size) ? mapping : undefined;
  }

  /** A dword of code. */
  fetch(address: number): number | undefined {
    const offset = address - FAST_MEMORY;
    if (offset >= 0 && offset < this.bytes.length) {
      return (this.#entry(offset) & ~READ_ONLY) >= (offset % GRANULE) + 4
        ? (this.words[offset / 4] as number) | 0
        : undefined;
    }
    const mapping = this.find(address, 4);
    if (mapping) mapping.holdsCode = true;
    return mapping?.view.getInt32(address - mapping.address, true);
  }

  isWritable(mapping: Mapping, address: number): boolean {
    if (mapping !== this.fast) return mapping.writable;
    return (this.#entry(address - FAST_MEMORY) & READ_ONLY) === 0 || this.isMailbox(mapping, address);
  }

  isMailbox(mapping: Mapping, address: number): boolean {
    return mapping === this.fast && this.#entry(address - FAST_MEMORY) === MAILBOX;
  }

  view(address: number, size: number): DataView | undefined {
    const mapping = this.find(address, size);
    return (
      mapping && new DataView(mapping.view.buffer, mapping.view.byteOffset + address - mapping.address, size)
    );
  }

  #entry(offset: number): number {
    return this.bytes[Area.allocationTable + (offset >>> GRANULE_SHIFT)] as number;
  }

  #isAllocated(offset: number, size: number): boolean {
    const end = offset + size;
    for (let granule = offset - (offset % GRANULE); granule < end; granule += GRANULE) {
      if ((this.#entry(granule) & ~READ_ONLY) < Math.min(end - granule, GRANULE)) return false;
    }
    return true;
  }

  #mappingAt(address: number): Mapping | undefined {
    const mapping = this.#mappings[this.#positionAfter(address) - 1];
    return mapping && holds(mapping, address, 1) ? mapping : undefined;
  }

  #positionAfter(address: number): number {
    let [low, high] = [0, this.#mappings.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#mappings[middle] as Mapping).address <= address) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function holds(mapping: Mapping, address: number, size: number): boolean {
  return address >= mapping.address && address + size <= mapping.address + mapping.bytes.length;
}
