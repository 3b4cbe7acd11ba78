// Writes containers, including forms that today's tools no longer do. Conformance tests read the tools' own.
import { deflateSync } from "node:zlib";

const integer = (size) => (value) => {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(BigInt(value));
  return bytes.subarray(0, size);
};
export const [u16, u32, u64] = [2, 4, 8].map(integer);
export const zeros = (size) => Buffer.alloc(size);
export const join = (...pieces) => Buffer.concat(pieces.flat(2).map((piece) => Buffer.from(piece)));
export const padded = (bytes, alignment) => join(bytes, zeros(-bytes.length & (alignment - 1)));

/** Where each of `pieces` starts, and the last ends, when they are laid end to end from `start`. */
function offsets(start, pieces) {
  const all = [start];
  for (const piece of pieces) all.push(all.at(-1) + piece.length);
  return all;
}

export const hipId = (target) => `hipv4-amdgcn-amd-amdhsa--${target}`;

export function bundle(entries) {
  const all = Object.entries({ "host-x86_64-unknown-linux-gnu": zeros(0), ...entries });
  const payloads = all.map(([, data]) => data);
  const headerSize = all.reduce((size, [id]) => size + 24 + Buffer.byteLength(id), 32);
  const at = offsets(headerSize, payloads);
  const headers = all.map(([id, data], i) => [u64(at[i]), u64(data.length), u64(Buffer.byteLength(id)), id]);
  return join("__CLANG_OFFLOAD_BUNDLE__", u64(all.length), headers, payloads);
}

/** A zstd frame of stored blocks, and of run-length blocks where there are only zeros. */
export function storedZstd(data) {
  const blockSize = 2 ** 17;
  const blank = zeros(blockSize);
  const blocks = [];
  for (let at = 0; at < data.length; at += blockSize) {
    const block = data.subarray(at, at + blockSize);
    const isRun = blank.equals(block);
    const header = (block.length << 3) | (isRun ? 2 : 0) | (at + blockSize >= data.length ? 1 : 0);
    blocks.push([u32(header).subarray(0, 3), isRun ? zeros(1) : block]);
  }
  return join(u32(0xfd2fb528), u16(0x3800), blocks);
}

/** `zlib` is written at level 0 by default, so that the payload's own bytes show in the stream. */
export function compressedBundle(data, options = {}) {
  const { version = 2, method = "zlib", level = 0, size = data.length } = options;
  const { stream = method === "zlib" ? deflateSync(data, { level }) : storedZstd(data) } = options;
  const sizes = [
    () => [u32(size)],
    () => [u32(24 + stream.length), u32(size)],
    () => [u64(32 + stream.length), u64(size)],
  ][Math.min(version, 3) - 1]();
  return join("CCOB", u16(version), u16(method === "zlib" ? 0 : 1), sizes, zeros(8), stream);
}

export function offloadBinary(images, version = 1) {
  const stringEntrySize = version === 1 ? 16 : 24;
  const mapsAt = 32 + 40 * images.length;
  const pieces = images.flatMap(({ arch, image }) => [join("arch\0"), join(`${arch}\0`), image]);
  const at = offsets(mapsAt + stringEntrySize * images.length, pieces);
  return join(
    [u32(0xad10ff10), u32(version), u64(at.at(-1)), u64(32), u64(version === 1 ? 40 : images.length)],
    images.map(({ image }, i) => [
      zeros(8),
      ...[mapsAt + stringEntrySize * i, 1, at[3 * i + 2], image.length].map(u64),
    ]),
    images.map(({ arch }, i) =>
      [at[3 * i], at[3 * i + 1], arch.length].slice(0, stringEntrySize / 8).map(u64),
    ),
    pieces,
  );
}

export function fatbin(entries) {
  const body = join(
    entries.map(({ kind = 2, sm, data, flags = 0, size = 0 }) => {
      const payload = padded(data, 8);
      const sizes = [u32(64), u64(payload.length), u32(data.length)];
      return [
        u16(kind),
        u16(0x101),
        ...sizes,
        zeros(8),
        u32(sm),
        zeros(8),
        u64(flags),
        zeros(8),
        u64(size),
        payload,
      ];
    }),
  );
  return join(u32(0xba55ed50), u16(1), u16(16), u64(body.length), body);
}

/** Names are written as they are given: with GNU's slash, for one. */
export function archive(members) {
  return join(
    "!<arch>\n",
    members.map(([name, data]) => [name.padEnd(48), String(data.length).padEnd(10), "`\n", padded(data, 2)]),
  );
}

/** An ELF file of nothing but sections. Each is its contents, or `{ data, type, link, size }`. */
export function elf(sections, { machine = 62, type = 3, osAbi = 0, abiVersion = 0, flags = 0 } = {}) {
  const names = ["", ...Object.keys(sections), ".shstrtab"].map((name) => join(`${name}\0`));
  const all = [{ data: zeros(0), type: 0 }, ...Object.values(sections), { data: join(names), type: 3 }].map(
    (section) => (section instanceof Uint8Array ? { data: section } : section),
  );
  const contents = all.map(({ data }) => data);
  const nameAt = offsets(0, names);
  const at = offsets(64, contents);
  return join(
    ["\x7fELF", Buffer.of(2, 1, 1, osAbi, abiVersion), zeros(7), u16(type), u16(machine), u32(1), zeros(16)],
    [u64(at.at(-1)), u32(flags), ...[64, 0, 0, 64, all.length, all.length - 1].map(u16)],
    contents,
    all.map(({ data, type = 1, link = 0, size = data.length }, i) => [
      join(u32(nameAt[i]), u32(type), zeros(16), u64(at[i]), u64(size), u32(link), zeros(20)),
    ]),
  );
}

/** The header of a Windows object file for x86-64. */
export const coff = join(u16(0x8664), u16(1), zeros(56));

/** A gfx90a code object that is only a metadata note. */
export function amdgpuWithMetadata(document) {
  const note = join(u32(7), u32(document.length), u32(32), "AMDGPU\0\0", padded(document, 4));
  return elf({ ".note": { data: note, type: 7 } }, { machine: 224, osAbi: 64, abiVersion: 3, flags: 0x53f });
}
