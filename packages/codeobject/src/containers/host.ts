import { Fields } from "../amdgpu/fields.ts";
import { messagePackDecoder } from "../amdgpu/msgpack.ts";
import { SHT } from "../elf/constants.ts";
import { ElfFile } from "../elf/elf.ts";
import type { ElfSection } from "../elf/section.ts";
import { unsupported } from "../error.ts";
import type { Reader } from "../reader.ts";
import { BUNDLE_MAGIC, bundleEntry } from "./bundle.ts";
import { gccParts } from "./gcc.ts";
import { inFileOrder, type Part } from "./part.ts";

const GPU_SECTION = /^(\.hip_fatbin|\.nv_fatbin|__nv_relfatbin|\.llvm\.offloading)($|\.)/;

/** ROCm can move a library's kernels into packs beside it, leaving this section and an emptied `.hip_fatbin`. */
const PACK_REFERENCE = ".rocm_kpack_ref";

function packReference(data: Reader): Part {
  const marker = new Fields(messagePackDecoder()(data), data.place(0, PACK_REFERENCE));
  const packs = marker.texts("kpack_search_paths") ?? [];
  const reason = `its kernels are in an external kernel pack${packs.length > 0 ? ` (${packs.join(", ")})` : ""}`;
  return { name: PACK_REFERENCE, data, opaque: { format: "external", reason } };
}

function gpuPart(elf: ElfFile, section: ElfSection): Part[] {
  const { name } = section;
  // An object built with -fgpu-rdc has a section for each bundle entry.
  if (name.startsWith(BUNDLE_MAGIC)) return [bundleEntry(name.slice(BUNDLE_MAGIC.length), elf.open(section))];
  if (!GPU_SECTION.test(name) || section.size === 0) return [];
  const data = elf.open(section);
  if (section.type !== SHT.NOBITS) return [{ name, data }];
  const reason = "the section's contents were removed, as they are from a file of debugging symbols";
  return [{ name, data, opaque: { format: "external", reason } }];
}

/** The sections of a host executable, shared library or object in which compilers put GPU code. */
export function readHostElf(file: Reader): Part[] {
  const elf = new ElfFile(file);
  if (elf.sections.length === 0)
    throw unsupported(file.place(40, "e_shoff"), "a host file without section headers");
  const reference = elf.section(PACK_REFERENCE);
  const parts = elf.sections
    .filter(({ name }) => !(reference && name === ".hip_fatbin"))
    .flatMap((section) => gpuPart(elf, section))
    .concat(gccParts(elf));
  return inFileOrder(reference ? [...parts, packReference(elf.open(reference))] : parts);
}
