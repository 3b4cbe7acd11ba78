import { corrupt, hex } from "../error.ts";
import { PT, SHF, SHT, STT } from "./constants.ts";
import type { ElfFile } from "./elf.ts";
import type { ElfSection } from "./section.ts";
import { type ElfSymbol, SYMBOL_SIZE } from "./symbol.ts";

const HEADER_SIZE = 64;
const EV_CURRENT = 1;
/** Past this, an offset would be padding that no linker asks for. */
const LARGEST_ALIGNMENT = 2 ** 21;

interface TableShape {
  readonly entrySize: number;
  readonly linksTo: readonly number[];
}

const SYMBOLS: TableShape = { entrySize: SYMBOL_SIZE, linksTo: [SHT.STRTAB] };
const TABLES: Readonly<Record<number, TableShape>> = {
  [SHT.SYMTAB]: SYMBOLS,
  [SHT.DYNSYM]: SYMBOLS,
  [SHT.RELA]: { entrySize: 24, linksTo: [SHT.SYMTAB, SHT.DYNSYM, SHT.NULL] },
  [SHT.REL]: { entrySize: 16, linksTo: [SHT.SYMTAB, SHT.DYNSYM, SHT.NULL] },
};

/** The sections that a driver finds by name, with the type that it then takes them to have. */
const TYPES_BY_NAME: readonly (readonly [RegExp, number])[] = [
  [/^\.(sh|dyn)?str(tab)?$/, SHT.STRTAB],
  [/^\.symtab$/, SHT.SYMTAB],
  [/^\.dynsym$/, SHT.DYNSYM],
  [/^\.rela\./, SHT.RELA],
  [/^\.note(\.nv\.|$)/, SHT.NOTE],
  [/^\.text(\.|$)/, SHT.PROGBITS],
];

export function badSection(elf: ElfFile, section: ElfSection, problem: string): Error {
  return corrupt(elf.file.place(section.offset, `section ${section.name || section.index}`), problem);
}

export function badSymbol(elf: ElfFile, symbol: ElfSymbol, problem: string): Error {
  return corrupt(
    elf.file.place(symbol.section?.offset ?? 0, `symbol ${symbol.name || symbol.index}`),
    problem,
  );
}

/** Checks what holds for the linked files of both vendors: each table has its shape, and each index its target. */
export function verifyElf(elf: ElfFile): void {
  const { file } = elf;
  elf.requireSections();
  if (file.u8(6, "EI_VERSION") !== EV_CURRENT) throw corrupt(file.place(6, "EI_VERSION"), "is not 1");
  if (file.u16(52, "e_ehsize") !== HEADER_SIZE) throw corrupt(file.place(52, "e_ehsize"), "is not 64");
  if (!elf.sections.some(({ name, type }) => name && type === SHT.STRTAB)) {
    throw corrupt(file.place(62, "e_shstrndx"), "gives the sections no names");
  }

  for (const segment of elf.segments) if (segment.type !== PT.NULL) elf.open(segment);
  for (const section of elf.sections) verifySection(elf, section);
  for (const symbol of elf.allSymbols()) verifySymbol(elf, symbol);
  for (const _ of elf.notes());
}

function verifySection(elf: ElfFile, section: ElfSection): void {
  const { index, name, type, size, link, info, alignment } = section;
  const fail = (problem: string) => badSection(elf, section, problem);
  if (index === 0) {
    if (type !== SHT.NULL || section.offset !== 0) throw fail("should be empty");
    return;
  }

  if (type === SHT.NULL && size > 0) throw fail("has no type");
  if (alignment > LARGEST_ALIGNMENT || alignment & (alignment - 1))
    throw fail(`has an alignment of ${alignment}`);
  if (link >= elf.sections.length) throw fail("is linked to no section");
  if (section.flags & SHF.COMPRESSED && (section.flags & SHF.ALLOC || type !== SHT.PROGBITS)) {
    throw fail("is marked as compressed");
  }
  if (TYPES_BY_NAME.some(([pattern, expected]) => type !== expected && pattern.test(name))) {
    throw fail(`has the wrong type, ${hex(type)}`);
  }
  // Some of NVIDIA's own types stand for memory, as NOBITS does.
  const contents = type > SHT.DYNSYM && section.flags & SHF.WRITE ? undefined : elf.open(section);
  if (type === SHT.STRTAB && (size === 0 || contents?.u8(size - 1, "last string") !== 0)) {
    throw fail("does not end with a NUL");
  }

  const shape = TABLES[type];
  if (!shape) return;
  if (section.entrySize !== shape.entrySize || size % shape.entrySize !== 0 || section.offset % 8 !== 0) {
    throw fail(`is not a table of aligned ${shape.entrySize}-byte entries`);
  }
  if (!shape.linksTo.includes(elf.sections[link]?.type as number))
    throw fail("is linked to the wrong section");
  const infoLimit = shape === SYMBOLS ? size / shape.entrySize + 1 : elf.sections.length;
  if (info >= infoLimit) throw fail(`has an sh_info of ${info}, which is out of range`);
}

function verifySymbol(elf: ElfFile, symbol: ElfSymbol): void {
  const { section, type, value, size } = symbol;
  if (section?.type === SHT.NULL) throw badSymbol(elf, symbol, "is in a section that has no type");
  if (!section || (type !== STT.FUNC && type !== STT.OBJECT)) return;
  const start = Number(value - section.address);
  if (start < 0 || start + size > section.size) throw badSymbol(elf, symbol, `is not within ${section.name}`);
}
