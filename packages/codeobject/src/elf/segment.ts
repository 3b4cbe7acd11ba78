import { corrupt } from "../error.ts";
import type { Reader } from "../reader.ts";
import { PT } from "./constants.ts";
import { readTable } from "./table.ts";

/** One entry of the program header table. */
export interface ElfSegment {
  readonly type: number;
  readonly flags: number;
  readonly offset: number;
  readonly address: bigint;
  readonly fileSize: number;
  readonly memorySize: number;
  readonly alignment: number;
}

const ENTRY_SIZE = 56;

export function readSegments(file: Reader, header: Reader): ElfSegment[] {
  const count = header.u16(56, "e_phnum");
  if (count === 0) return [];
  if (header.u16(54, "e_phentsize") !== ENTRY_SIZE) {
    throw corrupt(header.place(54, "e_phentsize"), `is not ${ENTRY_SIZE}`);
  }

  const table = file.slice(header.size64(32, "e_phoff"), count * ENTRY_SIZE, "program header table");
  return readTable(table, ENTRY_SIZE, "program header table", (entries, at, index) => {
    const segment = {
      type: entries.u32(at, "p_type"),
      flags: entries.u32(at + 4, "p_flags"),
      offset: entries.size64(at + 8, "p_offset"),
      address: entries.u64(at + 16, "p_vaddr"),
      fileSize: entries.size64(at + 32, "p_filesz"),
      memorySize: entries.size64(at + 40, "p_memsz"),
      alignment: entries.size64(at + 48, "p_align"),
    };
    if (segment.type === PT.LOAD && segment.fileSize > 0) {
      file.check(segment.offset, segment.fileSize, `segment ${index}`);
      if (segment.fileSize > segment.memorySize) {
        throw corrupt(entries.place(at + 32, "p_filesz"), "is more than p_memsz");
      }
    }
    return segment;
  });
}
