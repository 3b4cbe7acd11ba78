// Clang's offload bundles: https://clang.llvm.org/docs/ClangOffloadBundler.html
import { formatTargetId, parseTargetId } from "../amdgpu/target.ts";
import type { Compression } from "../compression/codec.ts";
import { corrupt, overLimit, unsupported } from "../error.ts";
import { limits } from "../limits.ts";
import type { Reader } from "../reader.ts";
import { type Contents, inFileOrder, type Part } from "./part.ts";

export const BUNDLE_MAGIC = "__CLANG_OFFLOAD_BUNDLE__";

const ENTRY_HEADER_SIZE = 24;

/** An id is the offload kind, a triple and a target: `hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-`. */
export function bundleEntry(id: string, data: Reader): Part {
  const amd = parseTargetId(id);
  const target = amd ? formatTargetId(amd) : /-(sm_\d+[af]?)$/.exec(id)?.[1];
  return { name: id, data, target, incidental: id.startsWith("host-") };
}

/** Reads the header from front to back, as an `Expansion` requires. */
export function readBundle(file: Reader): Contents {
  if (!file.matches(0, BUNDLE_MAGIC)) throw corrupt(file.place(0, "bundle"), "has the wrong magic");
  const count = file.size64(BUNDLE_MAGIC.length, "number of bundle entries");
  let at = BUNDLE_MAGIC.length + 8;
  file.check(at, count * ENTRY_HEADER_SIZE, "bundle entries");
  if (count > limits.parts) throw overLimit(file.place(at, "bundle entries"), `${limits.parts} entries`);

  const parts: Part[] = [];
  let end = 0;
  for (let i = 0; i < count; i++) {
    const header = file.load(at, ENTRY_HEADER_SIZE, "bundle entry");
    const offset = header.size64(0, "bundle entry offset");
    const size = header.size64(8, "bundle entry size");
    const idLength = header.size64(16, "bundle entry id length");
    const id = file.text(at + ENTRY_HEADER_SIZE, idLength, "bundle entry id");
    at += ENTRY_HEADER_SIZE + idLength;
    // The host's entry is usually there, and empty.
    if (size === 0) continue;
    parts.push(bundleEntry(id, file.slice(offset, size, `bundle entry ${id}`)));
    end = Math.max(end, offset + size);
  }
  return { size: Math.max(at, end), parts: inFileOrder(parts) };
}

export interface CompressedBundle {
  readonly compression: Compression;
  readonly headerSize: number;
  /** Version 1 does not record its size: only the compressed stream knows where it ends. */
  readonly size: number | undefined;
  readonly expandedSize: number;
}

const METHODS: readonly Compression[] = ["zlib", "zstd"];

export function readCompressedBundle(file: Reader): CompressedBundle {
  const version = file.u16(4, "compressed bundle version");
  if (version < 1 || version > 3)
    throw unsupported(file.place(4, "version"), `compressed bundle version ${version}`);
  const method = file.u16(6, "compression method");
  const compression = METHODS[method];
  if (!compression) throw unsupported(file.place(6, "method"), `compression method ${method}`);

  // The sizes are followed by 8 bytes of hash.
  if (version === 1) {
    return { compression, headerSize: 20, size: undefined, expandedSize: file.u32(8, "uncompressed size") };
  }
  const [headerSize, size, expandedSize] =
    version === 2
      ? [24, file.u32(8, "total size"), file.u32(12, "uncompressed size")]
      : [32, file.size64(8, "total size"), file.size64(16, "uncompressed size")];
  if (size <= headerSize) throw corrupt(file.place(8, "total size"), "leaves no room for data");
  return { compression, headerSize, size, expandedSize };
}
