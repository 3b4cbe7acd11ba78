import { CodeObjectError, corrupt, unsupported } from "../error.ts";
import type { Reader } from "../reader.ts";
import { PT, SHT, STB } from "./constants.ts";
import { dynamicSymbolTable } from "./dynamic.ts";
import { type Note, readNotes } from "./note.ts";
import { type ElfRelocation, readRelocations } from "./relocation.ts";
import { type ElfSection, readSections } from "./section.ts";
import { type ElfSegment, readSegments } from "./segment.ts";
import { type ElfSymbol, readSymbols } from "./symbol.ts";

/** A 64-bit little-endian ELF file. Symbols and relocations are parsed when first asked for. */
export interface Elf {
  /** One of `ET`. */
  readonly type: number;
  /** One of `EM`. */
  readonly machine: number;
  readonly flags: number;
  readonly osAbi: number;
  readonly abiVersion: number;
  readonly sections: readonly ElfSection[];
  readonly segments: readonly ElfSegment[];
  /** `.symtab` in file order, or `.dynsym` if the file is stripped. */
  readonly symbols: readonly ElfSymbol[];
  readonly relocations: readonly ElfRelocation[];
  /** Finds a section by its name. */
  section(name: string): ElfSection | undefined;
  /** A defined symbol. A global one is preferred to a local one of the same name. */
  symbol(name: string): ElfSymbol | undefined;
  /** What the file holds for a section or segment: nothing, for one like `.bss`. */
  contents(part: ElfSection | ElfSegment): Uint8Array;
}

const ELFCLASS64 = 2;
const ELFDATA2LSB = 1;

/** `Elf`, and the checked access to its parts that the readers of each format build on. */
export class ElfFile implements Elf {
  readonly file: Reader;
  readonly type: number;
  readonly machine: number;
  readonly flags: number;
  readonly osAbi: number;
  readonly abiVersion: number;
  readonly sections: readonly ElfSection[];
  readonly #header: Reader;
  readonly #symbolTables = new Map<ElfSection, ElfSymbol[]>();
  #segments: ElfSegment[] | undefined;
  #symbols: ElfSymbol[] | undefined;
  #relocations: ElfRelocation[] | undefined;
  #sectionsByName: Map<string, ElfSection> | undefined;
  #symbolsByName: Map<string, ElfSymbol> | undefined;

  constructor(file: Reader) {
    const header = file.load(0, 64, "ELF header");
    if (header.u8(4, "EI_CLASS") !== ELFCLASS64 || header.u8(5, "EI_DATA") !== ELFDATA2LSB) {
      throw unsupported(header.place(4, "EI_CLASS"), "a 32-bit or big-endian ELF file");
    }
    this.file = file;
    this.#header = header;
    this.osAbi = header.u8(7, "EI_OSABI");
    this.abiVersion = header.u8(8, "EI_ABIVERSION");
    this.type = header.u16(16, "e_type");
    this.machine = header.u16(18, "e_machine");
    this.flags = header.u32(48, "e_flags");
    this.sections = readSections(file, header);
  }

  get segments(): readonly ElfSegment[] {
    this.#segments ??= readSegments(this.file, this.#header);
    return this.#segments;
  }

  get symbols(): readonly ElfSymbol[] {
    this.#symbols ??=
      this.sections.length > 0
        ? this.#symbolsIn(this.#symbolTable(SHT.SYMTAB) ?? this.#symbolTable(SHT.DYNSYM))
        : this.#dynamicSymbols();
    return this.#symbols;
  }

  get relocations(): readonly ElfRelocation[] {
    if (!this.#relocations) {
      this.requireSections();
      const symbolTables = [this.#symbolTable(SHT.SYMTAB), this.#symbolTable(SHT.DYNSYM)];
      const tables = this.disjointSections(({ type }) => type === SHT.RELA || type === SHT.REL);
      this.#relocations = tables.flatMap((table) => {
        const symbols = this.#symbolsIn(symbolTables.find((candidate) => candidate?.index === table.link));
        return readRelocations(table, this.open(table), symbols);
      });
    }
    return this.#relocations;
  }

  section(name: string): ElfSection | undefined {
    this.#sectionsByName ??= new Map(this.sections.toReversed().map((section) => [section.name, section]));
    return this.#sectionsByName.get(name);
  }

  symbol(name: string): ElfSymbol | undefined {
    if (!this.#symbolsByName) {
      const byName = new Map<string, ElfSymbol>();
      for (const symbol of this.symbols) {
        const wins = symbol.defined && (symbol.binding !== STB.LOCAL || !byName.has(symbol.name));
        if (wins) byName.set(symbol.name, symbol);
      }
      this.#symbolsByName = byName;
    }
    return this.#symbolsByName.get(name);
  }

  contents(part: ElfSection | ElfSegment): Uint8Array {
    const window = this.open(part);
    return window.bytes(0, window.size, "contents");
  }

  /** Like `contents`, without reading anything yet. */
  open(part: ElfSection | ElfSegment): Reader {
    const isSegment = "fileSize" in part;
    const size = isSegment ? part.fileSize : part.type === SHT.NOBITS ? 0 : part.size;
    return this.file.slice(
      size === 0 ? 0 : part.offset,
      size,
      isSegment ? "segment" : `section ${part.name}`,
    );
  }

  /** Sections that will each be parsed. If they could overlap, a small file could ask for endless work. */
  disjointSections(wanted: (section: ElfSection) => boolean): ElfSection[] {
    const sections = this.sections.filter(wanted);
    let total = 0;
    for (const section of sections) {
      total += this.open(section).size;
      if (total > this.file.size) {
        throw corrupt(this.file.place(section.offset, `section ${section.name}`), "overlaps another");
      }
    }
    return sections;
  }

  *notes(): Generator<Note> {
    const areas =
      this.sections.length > 0
        ? this.disjointSections(({ type }) => type === SHT.NOTE)
        : this.segments.filter(({ type }) => type === PT.NOTE).slice(0, 1);
    for (const area of areas) yield* readNotes(this.open(area));
  }

  /** The symbols of every table. A driver may read any of them. */
  allSymbols(): ElfSymbol[] {
    const tables = this.sections.filter(({ type }) => type === SHT.SYMTAB || type === SHT.DYNSYM);
    return tables.flatMap((table) => this.#symbolsIn(table));
  }

  /** Drivers find symbols and relocations by the section headers, so a file that lacks them cannot be loaded. */
  requireSections(): void {
    if (this.sections.length > 0) return;
    const message = "the image has no section headers, which drivers need; strip it without --strip-sections";
    throw new CodeObjectError("UNSUPPORTED", message, this.file.place(40, "e_shoff"));
  }

  #dynamicSymbols(): ElfSymbol[] {
    const table = dynamicSymbolTable(this.file, this.segments);
    return table ? readSymbols(table, this.sections) : [];
  }

  #symbolsIn(table: ElfSection | undefined): ElfSymbol[] {
    if (!table) return [];
    let symbols = this.#symbolTables.get(table);
    if (!symbols) {
      const strings = this.sections[table.link];
      if (strings?.type !== SHT.STRTAB) {
        throw corrupt(this.file.place(table.offset, `section ${table.name}`), "has no string table");
      }
      const wide = this.sections.find(({ type, link }) => type === SHT.SYMTAB_SHNDX && link === table.index);
      symbols = readSymbols(
        { entries: this.open(table), strings: this.open(strings), wideIndices: wide && this.open(wide) },
        this.sections,
      );
      this.#symbolTables.set(table, symbols);
    }
    return symbols;
  }

  #symbolTable(type: number): ElfSection | undefined {
    return this.sections.find((section) => section.type === type);
  }
}
