import { corrupt } from "../error.ts";
import type { Reader } from "../reader.ts";
import { SHN } from "./constants.ts";
import type { ElfSection } from "./section.ts";
import { readTable, stringTable } from "./table.ts";

/** One entry of a symbol table. */
export interface ElfSymbol {
  readonly index: number;
  readonly name: string;
  readonly value: bigint;
  readonly size: number;
  /** One of `STT`. */
  readonly type: number;
  /** One of `STB`. */
  readonly binding: number;
  /** `st_other`: the visibility, and in a cubin the bit that marks a kernel. */
  readonly other: number;
  /** False for a symbol that the file uses but leaves to another to define. */
  readonly defined: boolean;
  /** Absent for undefined, absolute and common symbols, and in a file without section headers. */
  readonly section: ElfSection | undefined;
}

export interface SymbolTable {
  readonly entries: Reader;
  readonly strings: Reader;
  /** Section indices that do not fit in 16 bits, if the file has that many sections. */
  readonly wideIndices: Reader | undefined;
}

export const SYMBOL_SIZE = 24;

export function readSymbols(table: SymbolTable, sections: readonly ElfSection[]): ElfSymbol[] {
  const nameAt = stringTable(table.strings, "symbol name");
  const wideIndices = table.wideIndices?.load(0, table.wideIndices.size, ".symtab_shndx");

  return readTable(table.entries, SYMBOL_SIZE, "symbol table", (entries, at, index) => {
    const info = entries.u8(at + 4, "st_info");
    const shortIndex = entries.u16(at + 6, "st_shndx");
    const ordinaryIndex = shortIndex < SHN.LORESERVE ? shortIndex : SHN.UNDEF;
    const sectionIndex =
      shortIndex === SHN.XINDEX && wideIndices ? wideIndices.u32(index * 4, "st_shndx") : ordinaryIndex;
    if (sections.length > 0 && sectionIndex >= sections.length)
      throw corrupt(entries.place(at + 6, "st_shndx"), "names no section");
    return {
      index,
      name: nameAt(entries.u32(at, "st_name")),
      value: entries.u64(at + 8, "st_value"),
      size: entries.size64(at + 16, "st_size"),
      type: info & 0xf,
      binding: info >> 4,
      other: entries.u8(at + 5, "st_other"),
      defined: shortIndex !== SHN.UNDEF,
      section: sectionIndex === SHN.UNDEF ? undefined : sections[sectionIndex],
    };
  });
}
