// NVIDIA does not document fatbins. This layout is what `fatbinary` of CUDA 12 and 13 writes.
import { corrupt, overLimit, unsupported } from "../error.ts";
import { limits } from "../limits.ts";
import type { Reader } from "../reader.ts";
import type { Contents, Opaque, Part } from "./part.ts";

const HEADER_SIZE = 16;
const ENTRY_HEADER_SIZE = 64;

const KIND = { PTX: 1, CUBIN: 2, LTO_IR: 8 } as const;
const FLAG = { LZ4: 0x2000, ZSTD: 0x8000, EXACT_GPU: 0x100000, FAMILY: 0x200000 } as const;

function opaqueness(header: Reader): Opaque | undefined {
  const kind = header.u16(0, "entry kind");
  if (kind === KIND.LTO_IR)
    return { format: "lto-ir", reason: "it is NVVM IR, which is compiled when it is linked" };
  if (kind !== KIND.PTX && kind !== KIND.CUBIN) {
    return { format: "unsupported", reason: `it is a fatbin entry of the unknown kind ${kind}` };
  }
  if (header.u64(48, "obfuscation key") !== 0n) return { format: "unsupported", reason: "it is obfuscated" };
  return undefined;
}

function readEntry(header: Reader, payload: Reader): Part {
  const flags = header.u32(40, "entry flags");
  const suffix = flags & FLAG.EXACT_GPU ? "a" : flags & FLAG.FAMILY ? "f" : "";
  const target = `sm_${header.u32(28, "entry architecture")}${suffix}`;
  const opaque = opaqueness(header);
  if (opaque || !(flags & (FLAG.LZ4 | FLAG.ZSTD))) return { name: target, target, data: payload, opaque };
  return {
    name: target,
    target,
    data: payload.slice(0, header.u32(16, "compressed size"), "compressed entry"),
    packed: { compression: flags & FLAG.ZSTD ? "zstd" : "lz4", size: header.size64(56, "uncompressed size") },
  };
}

export function readFatbin(file: Reader): Contents {
  const header = file.load(0, HEADER_SIZE, "fatbin header");
  const version = header.u16(4, "fatbin version");
  if (version !== 1) throw unsupported(header.place(4, "version"), `fatbin version ${version}`);
  const start = header.u16(6, "fatbin header size");
  if (start < HEADER_SIZE) throw corrupt(header.place(6, "fatbin header size"), "is too small");
  const entries = file.slice(start, header.size64(8, "fatbin size"), "fatbin");

  const parts: Part[] = [];
  for (let at = 0; at < entries.size; ) {
    const entry = entries.load(at, ENTRY_HEADER_SIZE, "fatbin entry");
    if (parts.length === limits.parts)
      throw overLimit(entry.place(0, "fatbin entry"), `${limits.parts} entries`);
    const headerSize = entry.u32(4, "entry header size");
    if (headerSize < ENTRY_HEADER_SIZE) throw corrupt(entry.place(4, "entry header size"), "is too small");
    const payload = entries.slice(at + headerSize, entry.size64(8, "entry size"), "fatbin entry");
    parts.push(readEntry(entry, payload));
    at += headerSize + payload.size;
  }
  return { size: start + entries.size, parts };
}
