import { corrupt } from "../error.ts";
import type { Reader } from "../reader.ts";
import { SHN } from "./constants.ts";
import { readTable, stringTable } from "./table.ts";

/** One entry of the section header table. */
export interface ElfSection {
  readonly index: number;
  readonly name: string;
  readonly type: number;
  /** The low 32 bits of `sh_flags`, which are all that is in use. */
  readonly flags: number;
  readonly address: bigint;
  readonly offset: number;
  readonly size: number;
  readonly link: number;
  readonly info: number;
  readonly alignment: number;
  readonly entrySize: number;
}

const ENTRY_SIZE = 64;

export function readSections(file: Reader, header: Reader): ElfSection[] {
  const offset = header.size64(40, "e_shoff");
  if (offset === 0) return [];
  if (header.u16(58, "e_shentsize") !== ENTRY_SIZE) {
    throw corrupt(header.place(58, "e_shentsize"), `is not ${ENTRY_SIZE}`);
  }

  // What does not fit the file header's 16 bits is kept in section 0.
  const count = header.u16(60, "e_shnum") || file.size64(offset + 32, "section count");
  const shortIndex = header.u16(62, "e_shstrndx");
  const namesIndex = shortIndex === SHN.XINDEX ? file.u32(offset + 40, "section name index") : shortIndex;

  const table = file.slice(offset, count * ENTRY_SIZE, "section header table");
  if (namesIndex >= count) throw corrupt(header.place(62, "e_shstrndx"), "names no section");
  const namesAt = namesIndex * ENTRY_SIZE;
  const nameAt =
    namesIndex === SHN.UNDEF
      ? () => ""
      : stringTable(
          file.slice(
            table.size64(namesAt + 24, "sh_offset"),
            table.size64(namesAt + 32, "sh_size"),
            ".shstrtab",
          ),
          "section name",
        );

  return readTable(table, ENTRY_SIZE, "section header table", (entries, at, index) => ({
    index,
    name: nameAt(entries.u32(at, "sh_name")),
    type: entries.u32(at + 4, "sh_type"),
    flags: entries.u32(at + 8, "sh_flags"),
    address: entries.u64(at + 16, "sh_addr"),
    offset: entries.size64(at + 24, "sh_offset"),
    size: entries.size64(at + 32, "sh_size"),
    link: entries.u32(at + 40, "sh_link"),
    info: entries.u32(at + 44, "sh_info"),
    alignment: entries.size64(at + 48, "sh_addralign"),
    entrySize: entries.size64(at + 56, "sh_entsize"),
  }));
}
