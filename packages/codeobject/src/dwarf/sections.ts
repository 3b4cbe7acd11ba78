// The `.debug_*` sections of a file. One that is compressed is expanded when it is first read.
import { type Compression, loadCodec } from "../compression/codec.ts";
import { type Codec, Expansion } from "../compression/expansion.ts";
import { SHF } from "../elf/constants.ts";
import type { Elf } from "../elf/elf.ts";
import { corrupt, unsupported } from "../error.ts";
import { Budget, expansionBudget } from "../limits.ts";
import { Reader } from "../reader.ts";
import { Cursor } from "./cursor.ts";

const NAMES = [
  ".debug_abbrev",
  ".debug_addr",
  ".debug_info",
  ".debug_line",
  ".debug_line_str",
  ".debug_ranges",
  ".debug_rnglists",
  ".debug_str",
  ".debug_str_offsets",
] as const;

type SectionName = (typeof NAMES)[number];

export interface DebugSections {
  /** A cursor at an offset in a section. */
  open(name: SectionName, offset: number): Cursor;
  /** Pays for each byte of ranges and abbreviations that is read, since any number of entries can point to one long list. */
  readonly budget: Budget;
}

const COMPRESSION_HEADER_SIZE = 24;
const COMPRESSIONS: Readonly<Record<number, Compression>> = { 1: "zlib", 2: "zstd" };

/** Entries may share a list, but no honest file is read this many times over. */
const MAX_REUSE = 4;

interface Section {
  readonly size: number;
  read(): Reader;
}

function expand(codec: Codec, input: Reader, size: number): Reader {
  const expansion = new Expansion(codec, input, size);
  const contents = Reader.of(expansion).load(0, size, "debug section");
  expansion.finish();
  return contents;
}

async function compressedSection(stored: Reader): Promise<Section> {
  const type = stored.u32(0, "ch_type");
  const size = stored.size64(8, "ch_size");
  const compression = COMPRESSIONS[type];
  if (!compression) throw unsupported(stored.place(0, "ch_type"), `compression type ${type}`);
  expansionBudget(stored.size).spend(size, stored.place(8, "ch_size"));
  const codec = await loadCodec(compression);
  const input = stored.from(COMPRESSION_HEADER_SIZE, "compressed section");
  let contents: Reader | undefined;
  return { size, read: () => (contents ??= expand(codec, input, size)) };
}

export async function readDebugSections(elf: Elf): Promise<DebugSections> {
  const sections = new Map<SectionName, Section>();
  let totalSize = 0;
  for (const name of NAMES) {
    const header = elf.section(name);
    if (!header) continue;
    const stored = Reader.at(header.offset, elf.contents(header));
    const section =
      header.flags & SHF.COMPRESSED
        ? await compressedSection(stored)
        : { size: stored.size, read: () => stored };
    sections.set(name, section);
    totalSize += section.size;
  }
  return {
    budget: new Budget(MAX_REUSE * totalSize, "bytes of ranges and abbreviations"),
    open(name, offset) {
      const section = sections.get(name);
      if (!section) throw corrupt({ offset: 0, field: name }, "is missing");
      return new Cursor(section.read(), name, offset);
    },
  };
}
