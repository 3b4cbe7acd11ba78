import { PT, SHF, SHT, STB, STT } from "../elf/constants.ts";
import type { ElfFile } from "../elf/elf.ts";
import type { ElfSegment } from "../elf/segment.ts";
import { badSection, badSymbol, verifyElf } from "../elf/verify.ts";
import { corrupt, hex } from "../error.ts";

/** The image is loaded as one block, which ROCr clears. More than this in no section is not a linker's padding. */
const MOST_PADDING = 2 ** 26;
const RELOCATED_BYTES = 4;

const endOf = ({ address, memorySize }: ElfSegment) => address + BigInt(memorySize);

/** ROCr looks up the segment of each section, symbol and relocation, and takes it that there is one. */
export function verifyAmdgpu(elf: ElfFile): void {
  verifyElf(elf);
  const segments = loadedSegments(elf);
  const segmentAt = (address: bigint, size: number) =>
    segments.find((segment) => address >= segment.address && address + BigInt(size) <= endOf(segment));

  for (const section of elf.sections) {
    if (!(section.flags & SHF.ALLOC) || section.size === 0) continue;
    const segment = segmentAt(section.address, section.size);
    if (!segment) throw badSection(elf, section, "is in no segment");
    const offset = segment.offset + Number(section.address - segment.address);
    if (section.type !== SHT.NOBITS && section.offset !== offset) {
      throw badSection(elf, section, `is at ${hex(offset)} by its segment`);
    }
  }

  for (const symbol of elf.allSymbols()) {
    if (symbol.type >= STT.LOOS) throw badSymbol(elf, symbol, `has the type ${symbol.type}`);
    if (symbol.type !== STT.OBJECT || !symbol.defined || (symbol.binding === STB.LOCAL && symbol.section))
      continue;
    if (!(symbol.section && symbol.section.flags & SHF.ALLOC))
      throw badSymbol(elf, symbol, "is never loaded");
  }

  for (const { table, offset, symbol } of elf.relocations) {
    if (!(table.flags & SHF.ALLOC) && table.info !== 0) continue;
    if (table.info !== 0 || table.link === 0) throw badSection(elf, table, "is linked to the wrong section");
    if (!segmentAt(offset, RELOCATED_BYTES))
      throw badSection(elf, table, `changes ${hex(offset)}, in no segment`);
    if (symbol && symbol.type !== STT.NOTYPE && !segmentAt(symbol.value, 1)) {
      throw badSymbol(elf, symbol, "is in no segment");
    }
  }
}

function loadedSegments(elf: ElfFile): ElfSegment[] {
  const segments = elf.segments.filter(({ type }) => type === PT.LOAD);
  const fail = (problem: string) => corrupt(elf.file.place(32, "program header table"), problem);
  if (!segments[0]) throw fail("loads nothing");
  const start = segments[0].address;
  let end = start;
  for (const segment of segments) {
    if (segment.address < end) throw fail("has segments that overlap or are out of order");
    if (segment.alignment & (segment.alignment - 1)) throw fail(`has an alignment of ${segment.alignment}`);
    end = endOf(segment);
  }
  const used = elf.sections.reduce((sum, { flags, size }) => sum + (flags & SHF.ALLOC ? size : 0), 0);
  if (Number(end - start) > used + MOST_PADDING)
    throw fail(`spans ${end - start} bytes for ${used} of sections`);
  return segments;
}
