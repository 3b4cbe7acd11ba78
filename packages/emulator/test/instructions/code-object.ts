/** Wraps machine code as a linked code object with one kernel, so that the tests need no compiler even on a real GPU. */
import { PROCESSORS } from "../../../codeobject/src/amdgpu/processors.ts";

export const KERNEL = "test";

const text = (string) => [...Buffer.from(string)];
const padded = (bytes, alignment) => [...bytes, ...Array(-bytes.length & (alignment - 1)).fill(0)];

/** Little-endian fields with the sizes, in bytes, that `sizes` has as digits. */
const struct = (sizes, ...values) =>
  [...sizes].flatMap((size, field) =>
    Array.from({ length: Number(size) }, (_, byte) =>
      Number((BigInt(values[field] ?? 0) >> BigInt(8 * byte)) & 255n),
    ),
  );

function messagePack(value) {
  if (typeof value === "number") return [0xce, ...struct("4", value).reverse()];
  if (typeof value === "string") return [0xd9, value.length, ...text(value)];
  if (Array.isArray(value)) return [0x90 + value.length, ...value.flatMap(messagePack)];
  return [0x80 + Object.keys(value).length, ...Object.entries(value).flat().flatMap(messagePack)];
}

function metadataNote({ processor, waveSize, ldsBytes, stackBytes }) {
  const pointer = (offset) => ({
    ".offset": offset,
    ".size": 8,
    ".value_kind": "global_buffer",
    ".address_space": "global",
  });
  const kernel = {
    ".name": KERNEL,
    ".symbol": `${KERNEL}.kd`,
    ".args": [pointer(0), pointer(8)],
    ".kernarg_segment_size": 16,
    ".kernarg_segment_align": 8,
    ".group_segment_fixed_size": ldsBytes,
    ".private_segment_fixed_size": stackBytes,
    ".wavefront_size": waveSize,
    ".sgpr_count": 64,
    ".vgpr_count": 32,
    ".max_flat_workgroup_size": 1024,
  };
  const metadata = messagePack({
    "amdhsa.version": [1, 1],
    "amdhsa.target": `amdgcn-amd-amdhsa--${processor}`,
    "amdhsa.kernels": [kernel],
  });
  const NT_AMDGPU_METADATA = 32;
  return [
    ...struct("444", 7, metadata.length, NT_AMDGPU_METADATA),
    ...padded(text("AMDGPU"), 8),
    ...padded(metadata, 4),
  ];
}

/** Addresses equal offsets in the file. */
const At = { note: 0x200, symbols: 0x600, names: 0x700, sections: 0x800, descriptor: 0xc00, code: 0x1000 };
const NAMES = `\0${[KERNEL, `${KERNEL}.kd`, ".note", ".dynsym", ".dynstr", ".rodata", ".text", ".symtab"].join("\0")}\0`;
const nameAt = (name) => NAMES.indexOf(`\0${name}\0`) + 1;

function elfFlags(target) {
  const [processor, feature] = target.split(":");
  const [machine] = [...PROCESSORS].find(([, name]) => name === processor);
  const ANY_XNACK = 0x100;
  const sramecc = { "sramecc-": 0x800, "sramecc+": 0xc00 }[feature] ?? 0x400;
  return machine | (processor.startsWith("gfx9") ? ANY_XNACK | sramecc : 0);
}

/** The kernel takes two pointers. `settings` also has the words of its descriptor: `rsrc1` to `rsrc3`, and `properties`. */
export function codeObject(words, settings) {
  const { processor, ldsBytes, stackBytes, rsrc1, rsrc2, rsrc3, properties } = settings;
  const code = new Uint8Array(Uint32Array.from(words).buffer);
  const note = metadataNote(settings);
  const descriptor = struct(
    "4444888444422",
    ldsBytes,
    stackBytes,
    16,
    0,
    At.code - At.descriptor,
    0,
    0,
    0,
    rsrc3,
    rsrc1,
    rsrc2,
    properties,
  );

  const [ALLOC, EXECUTE, GLOBAL_FUNCTION, GLOBAL_OBJECT, PROTECTED] = [2, 4, 0x12, 0x11, 3];
  const symbols = [
    struct("888"),
    struct("411288", nameAt(KERNEL), GLOBAL_FUNCTION, PROTECTED, 5, At.code, code.length),
    struct("411288", nameAt(`${KERNEL}.kd`), GLOBAL_OBJECT, PROTECTED, 4, At.descriptor, 64),
  ].flat();
  const section = (
    name,
    type,
    at,
    size,
    { flags = ALLOC, link = 0, info = 0, alignment = 4, entry = 0 } = {},
  ) => struct("4488884488", nameAt(name), type, flags, at, at, size, link, info, alignment, entry);
  const [PROGBITS, SYMTAB, STRTAB, NOTE, DYNSYM] = [1, 2, 3, 7, 11];
  const ofSymbols = { link: 3, info: 1, alignment: 8, entry: 24 };
  const sections = [
    struct("88888888"),
    section(".note", NOTE, At.note, note.length),
    section(".dynsym", DYNSYM, At.symbols, symbols.length, ofSymbols),
    section(".dynstr", STRTAB, At.names, NAMES.length, { alignment: 1 }),
    section(".rodata", PROGBITS, At.descriptor, 64, { alignment: 64 }),
    section(".text", PROGBITS, At.code, code.length, { flags: ALLOC | EXECUTE, alignment: 256 }),
    // ROCr looks for kernels in this table.
    section(".symtab", SYMTAB, At.symbols, symbols.length, { ...ofSymbols, flags: 0 }),
  ];
  const segment = (type, flags, at, size, alignment) =>
    struct("44888888", type, flags, at, at, at, size, size, alignment);
  const [PT_LOAD, PT_NOTE, READ, READ_AND_RUN] = [1, 4, 4, 5];
  const segments = [
    segment(PT_LOAD, READ, 0, At.descriptor + 64, 0x1000),
    segment(PT_LOAD, READ_AND_RUN, At.code, code.length, 0x1000),
    segment(PT_NOTE, READ, At.note, note.length, 4),
  ];
  const [OS_HSA, VERSION_4, ET_DYN, EM_AMDGPU] = [64, 2, 3, 224];
  const header = [
    ...padded([0x7f, ...text("ELF"), 2, 1, 1, OS_HSA, VERSION_4], 16),
    ...struct("2248884", ET_DYN, EM_AMDGPU, 1, 0, 64, At.sections, elfFlags(processor)),
    ...struct("222222", 64, 56, segments.length, 64, sections.length, 3),
  ];

  const file = new Uint8Array(At.code + code.length);
  file.set([...header, ...segments.flat()]);
  const parts = { note, symbols, names: text(NAMES), sections: sections.flat(), descriptor, code };
  for (const [name, bytes] of Object.entries(parts)) file.set(bytes, At[name]);
  return file;
}
