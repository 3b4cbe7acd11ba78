/** The ELF objects that the dynamic linker has loaded, and where each keeps the addresses of its imports. */
import { viewMemory } from "@gpu/hsa-ffi";
import koffi from "koffi";
import { libc } from "./libc.ts";

export interface LoadedObject {
  /** The executable's path is empty. */
  readonly path: string;
  readonly imports: readonly Import[];
}

export interface Import {
  readonly name: string;
  /** The address of the word that holds the function's address. */
  readonly slot: bigint;
  /** RELRO has made the slot's page read-only. */
  readonly readOnly: boolean;
}

export const PAGE_SIZE = 4096n;

const PT = { DYNAMIC: 2, GNU_RELRO: 0x6474_e552 };
const DT = { NULL: 0n, PLTRELSZ: 2n, STRTAB: 5n, SYMTAB: 6n, RELA: 7n, RELASZ: 8n, JMPREL: 23n };
/** These relocate a pointer in data, an address taken or called without a PLT, and a call through the PLT. */
const R_X86_64 = { 64: 1, GLOB_DAT: 6, JUMP_SLOT: 7 };
const ADDRESS_RELOCATIONS = new Set(Object.values(R_X86_64));
const SIZE = { programHeader: 56, dynamic: 16, symbol: 24, relocation: 24, objectInfo: 26 };

const fieldsAt = (address: bigint, size: number) => Buffer.from(viewMemory(address, size).buffer);

/** Calls `visit` with each object and its imports of `names`. No object can be unloaded meanwhile. */
export function forEachLoadedObject(names: readonly string[], visit: (object: LoadedObject) => void): void {
  const failures: unknown[] = [];
  libc().dl_iterate_phdr((address) => {
    try {
      visit(readObject(fieldsAt(address, SIZE.objectInfo), names));
    } catch (error) {
      failures.push(error);
    }
    return 0;
  }, null);
  if (failures.length > 0) throw failures[0];
}

/** `info` is a `dl_phdr_info`. */
function readObject(info: Buffer, names: readonly string[]): LoadedObject {
  const base = info.readBigUInt64LE(0);
  const path = koffi.decode.string(info.readBigUInt64LE(8));
  const headers = fieldsAt(info.readBigUInt64LE(16), info.readUInt16LE(24) * SIZE.programHeader);
  const dynamic = findSegment(headers, PT.DYNAMIC, base);
  if (!dynamic) return { path, imports: [] };

  // The linker protects only the pages that end within the segment.
  const relro = findSegment(headers, PT.GNU_RELRO, base);
  const page = (address: bigint) => address / PAGE_SIZE;
  const isReadOnly = (slot: bigint) =>
    relro !== undefined && page(relro.start) <= page(slot) && page(slot) < page(relro.end);

  const imports = [...readImports(readDynamic(dynamic.start), base)]
    .filter(({ name }) => names.includes(name))
    .map((found) => ({ ...found, readOnly: isReadOnly(found.slot) }));
  return { path, imports };
}

function findSegment(
  headers: Buffer,
  type: number,
  base: bigint,
): { start: bigint; end: bigint } | undefined {
  for (let at = 0; at < headers.length; at += SIZE.programHeader) {
    if (headers.readUInt32LE(at) !== type) continue;
    const start = base + headers.readBigUInt64LE(at + 16);
    return { start, end: start + headers.readBigUInt64LE(at + 40) };
  }
  return undefined;
}

function readDynamic(address: bigint): Map<bigint, bigint> {
  const entries = new Map<bigint, bigint>();
  for (let at = address; !entries.has(DT.NULL); at += BigInt(SIZE.dynamic)) {
    const entry = fieldsAt(at, SIZE.dynamic);
    entries.set(entry.readBigUInt64LE(0), entry.readBigUInt64LE(8));
  }
  return entries;
}

function* readImports(dynamic: Map<bigint, bigint>, base: bigint): Generator<Omit<Import, "readOnly">> {
  // glibc relocates these entries in place where it can write to them, and musl never does.
  const pointer = (tag: bigint) => {
    const value = dynamic.get(tag) ?? 0n;
    return value < base ? base + value : value;
  };
  const [symbols, strings] = [pointer(DT.SYMTAB), pointer(DT.STRTAB)];

  for (const [table, sizeTag] of [
    [DT.RELA, DT.RELASZ],
    [DT.JMPREL, DT.PLTRELSZ],
  ] as const) {
    const size = Number(dynamic.get(sizeTag) ?? 0n);
    const relocations = size > 0 ? fieldsAt(pointer(table), size) : Buffer.alloc(0);
    for (let at = 0; at < size; at += SIZE.relocation) {
      if (!ADDRESS_RELOCATIONS.has(relocations.readUInt32LE(at + 8))) continue;
      const symbol = symbols + BigInt(relocations.readUInt32LE(at + 12) * SIZE.symbol);
      const isDefinedHere = koffi.decode.uint16(symbol + 6n) !== 0;
      if (isDefinedHere || relocations.readBigInt64LE(at + 16) !== 0n) continue;
      yield {
        name: koffi.decode.string(strings + BigInt(koffi.decode.uint32(symbol))),
        slot: base + relocations.readBigUInt64LE(at),
      };
    }
  }
}
