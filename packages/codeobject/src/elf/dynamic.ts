// Finds a linked file's contents by address, as one must when its section headers were stripped.
import { corrupt, hex } from "../error.ts";
import type { Reader } from "../reader.ts";
import { PT } from "./constants.ts";
import type { ElfSegment } from "./segment.ts";
import { SYMBOL_SIZE, type SymbolTable } from "./symbol.ts";
import { readTable } from "./table.ts";

const DT = { HASH: 4, STRTAB: 5, SYMTAB: 6, STRSZ: 10, GNU_HASH: 0x6ffffef5 } as const;
const ENTRY_SIZE = 16;

/** What the file holds from an address to the end of its segment. */
export function openAddress(
  file: Reader,
  segments: readonly ElfSegment[],
  address: bigint,
  field: string,
): Reader {
  for (const { type, address: start, offset, fileSize } of segments) {
    const skip = Number(address - start);
    if (type === PT.LOAD && skip >= 0 && skip < fileSize)
      return file.slice(offset + skip, fileSize - skip, field);
  }
  throw corrupt(file.place(0, field), `is at ${hex(address)}, in no segment`);
}

/** A GNU hash table does not count the symbols, but its last chain ends with the last of them. */
function countByGnuHash(table: Reader): number {
  const firstHashed = table.u32(4, "symoffset");
  const bucketsAt = 16 + 8 * table.u32(8, "bloom_size");
  const buckets = table.slice(bucketsAt, 4 * table.u32(0, "nbuckets"), "GNU hash buckets");
  const chains = table.from(bucketsAt + buckets.size, "GNU hash chains");
  const chainStarts = readTable(buckets, 4, "GNU hash buckets", (entries, at) => entries.u32(at, "bucket"));
  let last = chainStarts.reduce((a, b) => Math.max(a, b), 0);
  if (last === 0) return firstHashed;
  while ((chains.u32(4 * (last - firstHashed), "GNU hash chain") & 1) === 0) last++;
  return last + 1;
}

/** The symbols that the dynamic segment lists, if there is one. */
export function dynamicSymbolTable(file: Reader, segments: readonly ElfSegment[]): SymbolTable | undefined {
  const dynamic = segments.find(({ type }) => type === PT.DYNAMIC);
  if (!dynamic) return undefined;
  const table = file.slice(dynamic.offset, dynamic.fileSize, "dynamic segment");
  const tags = new Map(
    readTable(
      table,
      ENTRY_SIZE,
      "dynamic segment",
      (entries, at) => [entries.u32(at, "d_tag"), entries.u64(at + 8, "d_val")] as const,
    ),
  );
  const value = (name: keyof typeof DT) => {
    const found = tags.get(DT[name]);
    if (found === undefined) throw corrupt(table.place(0, "dynamic segment"), `has no DT_${name}`);
    return found;
  };
  const open = (name: keyof typeof DT) => openAddress(file, segments, value(name), `DT_${name}`);

  const count = tags.has(DT.HASH) ? open("HASH").u32(4, "nchain") : countByGnuHash(open("GNU_HASH"));
  return {
    entries: open("SYMTAB").slice(0, count * SYMBOL_SIZE, "symbol table"),
    strings: open("STRTAB").slice(0, Number(value("STRSZ")), "string table"),
    wideIndices: undefined,
  };
}
