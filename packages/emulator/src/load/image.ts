/** Puts a code object's segments in memory, and applies its relocations. */

import { type AmdgpuImage, type ElfRelocation, ET, escapeText, PF, PT, SHF, STB } from "@gpu/codeobject";
import { EmulatorError } from "../error.ts";
import { FAST_MEMORY, GRANULE } from "../layout.ts";
import type { HostAddressSpace } from "../memory/address-space.ts";
import type { Block } from "../memory/allocator.ts";
import { alignUp } from "../numbers.ts";

const PAGE = 4096;

type Resolver = (name: string) => bigint | undefined;

interface Terms {
  /** The symbol's address plus the addend. */
  readonly target: bigint;
  readonly place: bigint;
  /** The load address plus the addend. */
  readonly relative: bigint;
}

/** By `R_AMDGPU_*` number: how many bytes are written, and what. */
const RELOCATIONS: Readonly<Record<number, readonly [bytes: 4 | 8, value: (terms: Terms) => bigint]>> = {
  1: [4, ({ target }) => target], // ABS32_LO
  2: [4, ({ target }) => target >> 32n], // ABS32_HI
  3: [8, ({ target }) => target], // ABS64
  4: [4, ({ target, place }) => target - place], // REL32
  5: [8, ({ target, place }) => target - place], // REL64
  6: [4, ({ target }) => target], // ABS32
  10: [4, ({ target, place }) => target - place], // REL32_LO
  11: [4, ({ target, place }) => (target - place) >> 32n], // REL32_HI
  13: [8, ({ relative }) => relative], // RELATIVE64
};
const NO_RELOCATION = 0;

const badImage = (problem: string) => new EmulatorError("BAD_IMAGE", problem);

/** The block's start is the image's address 0. */
export function loadImage(
  space: HostAddressSpace,
  { elf, codeObjectVersion }: AmdgpuImage,
  resolve?: Resolver,
): Block {
  if (codeObjectVersion < 4)
    throw badImage(`the code object is version ${codeObjectVersion}; rebuild it as version 4, 5 or 6`);
  const segments = elf.segments.filter(({ type }) => type === PT.LOAD);
  if (elf.type !== ET.DYN || segments.length === 0) throw badImage("the image is not a linked code object");
  if (segments.some(({ fileSize, memorySize }) => fileSize > memorySize)) {
    throw badImage("a segment of the image is larger in the file than in memory");
  }
  const size = segments.reduce(
    (end, { address, memorySize }) => Math.max(end, Number(address) + memorySize),
    0,
  );
  const alignment = segments.reduce((most, segment) => Math.max(most, segment.alignment), PAGE);
  const block = space.reserveZeroed(alignUp(size, PAGE), "the image", 2 ** Math.ceil(Math.log2(alignment)));
  try {
    const { memory } = space;
    for (const segment of segments)
      memory.bytes.set(elf.contents(segment), block.start + Number(segment.address));
    const view = new DataView(memory.bytes.buffer, block.start, size);
    for (const relocation of elf.relocations)
      relocate(view, BigInt(FAST_MEMORY + block.start), relocation, resolve);

    memory.permit(block.start, block.size, "read");
    for (const { address, memorySize } of segments.filter(({ flags }) => flags & PF.W)) {
      const start = Math.floor(Number(address) / GRANULE) * GRANULE;
      memory.permit(block.start + start, alignUp(Number(address) + memorySize, GRANULE) - start, "write");
    }
    return block;
  } catch (error) {
    space.release(block);
    throw error;
  }
}

function relocate(
  view: DataView,
  base: bigint,
  { table, type, offset, symbol, addend }: ElfRelocation,
  resolve: Resolver | undefined,
): void {
  if (!(table.flags & SHF.ALLOC) || type === NO_RELOCATION) return;
  const known = RELOCATIONS[type];
  if (!known) throw badImage(`the image has a relocation of unknown type ${type}`);
  const [bytes, compute] = known;
  if (Number(offset) + bytes > view.byteLength) throw badImage("a relocation lies outside the image");
  const isExternal = symbol?.name && !symbol.defined;
  const external = isExternal ? resolve?.(symbol.name) : undefined;
  if (isExternal && external === undefined && symbol.binding !== STB.WEAK) {
    throw badImage(`the image needs the symbol ${escapeText(symbol.name)}, which nothing defines`);
  }
  const address = symbol?.defined ? symbol.value + (symbol.section ? base : 0n) : (external ?? 0n);
  const value = compute({ target: address + addend, place: base + offset, relative: base + addend });
  if (bytes === 8) view.setBigUint64(Number(offset), value, true);
  else view.setUint32(Number(offset), Number(BigInt.asUintN(32, value)), true);
}
