/**
 * Follows the slab allocator of LLVM 21 to 23 where it cannot be replaced, because link-time optimisation has inlined
 * it. No call shows then, but each `malloc` sets a bit in its slab's bitfield with an atomic OR, and each `free` clears
 * one with an atomic AND. The size that was asked for never shows, so a block is taken to fill its chunk.
 *
 *     a header of 16 bytes, which starts with the chunk size and the slab's index | the bitfield | the chunks
 */

import type {
  AccessListener,
  DispatchState,
  Inspector,
  LoadedImage,
  Probe,
  Site,
  Spans,
  WaveView,
} from "@gpu/emulator";
import { badFree } from "../bounds/findings.ts";
import type { Reporter } from "../collector.ts";
import { forEachPlace, imageAt } from "../places.ts";
import { type Actor, actorOf, type HeapBlocks } from "./blocks.ts";

const SLAB_BYTES = 2 ** 21;
const HEADER_BYTES = 16;
/** Each entry of the allocator's table starts with the address of its slab. */
const TABLE_ENTRY_BYTES = 16;
const TABLE_SYMBOL = /^_ZN\d+__llvm_libc_(\d+)_\w*L5slotsE/;

const alignUp = (size: number, alignment: number) => Math.ceil(size / alignment) * alignment;

/** The bytes that each release sets aside for a bitfield of so many words. A release that is not here is not followed. */
const BITFIELD_BYTES: Readonly<Record<string, (words: number) => number>> = {
  21: (words) => alignUp(8 * words, 16),
  22: (words) => alignUp(8 * words, 16),
  23: (words) => alignUp(4 * words, 256),
};

/** The allocator's table of slabs, with its release's layout if that is known. */
interface Table {
  readonly address: number;
  readonly bitfieldBytes: ((words: number) => number) | undefined;
}

export interface Slab {
  readonly chunkSize: number;
  /** The end of the bitfield's words that are in use. From there on, only the program has any business. */
  readonly bitsEnd: number;
  readonly firstChunk: number;
}

/** Finds the table of slabs, if the image's `malloc` is a slab allocator. */
export function slabTableOf({ image, base }: LoadedImage): Table | undefined {
  for (const { name, value } of image.elf.symbols) {
    const release = TABLE_SYMBOL.exec(name)?.[1];
    if (release) return { address: base + Number(value), bitfieldBytes: BITFIELD_BYTES[release] };
  }
  return undefined;
}

/** The start of the chunk that holds an address. Before the first chunk, it is that chunk's. */
export function chunkOf({ firstChunk, chunkSize }: Slab, address: number): number {
  return address < firstChunk ? firstChunk : address - ((address - firstChunk) % chunkSize);
}

export class Slabs implements Probe {
  readonly ignoresArguments = true;
  readonly #inspector: Inspector;
  readonly #blocks: HeapBlocks;
  readonly #report: Reporter;
  readonly #tables = new WeakMap<LoadedImage, Table | undefined>();
  /** By the slab's address divided by its size. A slab is here from its first `malloc` until it is put to a new use. */
  readonly #slabs = new Map<number, Slab>();

  constructor(inspector: Inspector, blocks: HeapBlocks, report: Reporter) {
    this.#inspector = inspector;
    this.#blocks = blocks;
    this.#report = report;
  }

  /** Leaves out an image whose allocator has been replaced. */
  ignore(image: LoadedImage): void {
    this.#tables.set(image, undefined);
  }

  /** The image's table of slabs, if its allocator is followed. */
  tableOf(image: LoadedImage): Table | undefined {
    if (!this.#tables.has(image)) {
      const table = slabTableOf(image);
      this.#tables.set(image, table?.bitfieldBytes && table);
    }
    return this.#tables.get(image);
  }

  at(address: number): Slab | undefined {
    return this.#slabs.get(Math.floor(address / SLAB_BYTES));
  }

  freed(address: bigint): void {
    this.#slabs.delete(Number(address) / SLAB_BYTES);
  }

  watchAccess({ pc, instruction }: Site): AccessListener | undefined {
    const image = imageAt(this.#inspector, pc);
    const table = image && this.tableOf(image);
    const { action, update } = instruction.operation.memory ?? {};
    if (table === undefined || instruction.kind !== "memory") return undefined;
    if (action === "store") return (_wave, spans) => this.#noteStores(spans);
    const [mask] = instruction.data;
    if ((update !== "or_b32" && update !== "and_b32") || mask?.kind !== "vgpr") return undefined;

    return (wave, spans) => {
      if (spans.space !== "global") return;
      forEachPlace(spans, (address, lane) => {
        const slab = this.at(address) ?? this.#discover(wave.block.dispatch, table, address);
        const wordOffset = (address % SLAB_BYTES) - HEADER_BYTES;
        if (!slab || wordOffset < 0 || address >= slab.bitsEnd) return;
        const chunks = slab.firstChunk + 8 * wordOffset * slab.chunkSize;
        const bits = wave.vector(mask.index, lane);
        if (update === "or_b32") this.#claim(chunks, slab.chunkSize, bits, wave, lane);
        else this.#release(chunks, slab.chunkSize, ~bits, actorOf(wave, lane));
      });
    };
  }

  /** One lane claims a run of chunks, for itself and the active lanes after it. It does not get those that are taken. */
  #claim(chunks: number, size: number, bits: number, wave: WaveView, leader: number): void {
    forEachBit(bits, (bit) => {
      const address = chunks + bit * size;
      if (this.#blocks.at(address)?.isFreed !== false) this.#blocks.add(address, size, actorOf(wave, leader));
    });
  }

  #release(chunks: number, size: number, bits: number, actor: Actor): void {
    forEachBit(bits, (bit) => {
      const address = chunks + bit * size;
      const block = this.#blocks.at(address);
      if (block && !block.isFreed) this.#blocks.remove(address, actor);
      else
        this.#report(`free ${block?.isFreed} ${actor.trace.id}`, () =>
          badFree(BigInt(address), actor, block),
        );
    });
  }

  /** A large block is as big and as aligned as a slab, so only the allocator's own table tells the two apart. */
  #discover(dispatch: DispatchState, table: Table, address: number): Slab | undefined {
    const start = address - (address % SLAB_BYTES);
    const read = (at: number) => {
      const bytes = dispatch.view(at, 8);
      return bytes && new DataView(bytes.buffer, bytes.byteOffset, 8);
    };
    const header = read(start);
    const entry = header && read(table.address + TABLE_ENTRY_BYTES * header.getUint32(4, true));
    if (!header || entry?.getBigUint64(0, true) !== BigInt(start)) return undefined;

    const chunkSize = header.getUint32(0, true);
    const words = Math.ceil(Math.floor(SLAB_BYTES / chunkSize) / 32);
    const firstChunk = start + HEADER_BYTES + (table.bitfieldBytes?.(words) ?? 0);
    const slab = { chunkSize, bitsEnd: start + HEADER_BYTES + 4 * words, firstChunk };
    this.#slabs.set(start / SLAB_BYTES, slab);
    return slab;
  }

  /** The allocator rewrites a slab's header when it takes the slab from its cache for another size. */
  #noteStores({ space, count, addresses }: Spans): void {
    if (space !== "global" || this.#slabs.size === 0) return;
    for (let span = 0; span < count; span++) {
      const address = addresses[span] as number;
      if (address % SLAB_BYTES === 0) this.#slabs.delete(address / SLAB_BYTES);
    }
  }
}

function forEachBit(bits: number, visit: (bit: number) => void): void {
  for (let left = bits; left !== 0; left &= left - 1) visit(31 - Math.clz32(left & -left));
}
