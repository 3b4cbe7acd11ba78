/** GCC gives its GPU code no section. Each code object is an array among the program's ordinary data. */

import { ELF_MAGIC, SHT } from "../elf/constants.ts";
import type { ElfFile } from "../elf/elf.ts";
import { hex } from "../error.ts";
import type { Reader } from "../reader.ts";
import type { Part } from "./part.ts";

/** The tables of offloaded functions and variables, either of which marks a file as GCC's. */
const OFFLOAD_TABLES = [".gnu.offload_funcs", ".gnu.offload_vars"];
const DATA_SECTION = /^\.l?(ro)?data$/;
/** This is `e_ident` up to the OS ABI: 64 bits, little-endian, version 1, AMDGPU_HSA. */
const AMDGPU_IDENT = `${ELF_MAGIC}\x02\x01\x01\x40`;
const SECTION_HEADER_SIZE = 64;

function* codeObjectsIn(section: string, data: Reader): Generator<Part> {
  const bytes = data.bytes(0, data.size, section);
  const nextCandidate = (from: number) => bytes.indexOf(AMDGPU_IDENT.charCodeAt(0), from);
  for (let at = nextCandidate(0); at >= 0; ) {
    let size = 1;
    if (data.matches(at, AMDGPU_IDENT)) {
      // The array's length is recorded nowhere, but the linker puts the section headers last.
      const headers = SECTION_HEADER_SIZE * data.u16(at + 60, "e_shnum");
      size = Math.max(size, data.size64(at + 40, "e_shoff") + headers);
      yield { name: `${section}+${hex(at)}`, data: data.slice(at, size, "code object") };
    }
    at = nextCandidate(at + size);
  }
}

/** The AMDGPU code objects of a host file that GCC built for OpenMP or OpenACC. */
export function gccParts(elf: ElfFile): Part[] {
  if (!OFFLOAD_TABLES.some((name) => elf.section(name)?.size)) return [];
  return elf.sections
    .filter(({ name, type }) => type === SHT.PROGBITS && DATA_SECTION.test(name))
    .flatMap((section) => [
      ...codeObjectsIn(section.name, elf.open(section).load(0, section.size, section.name)),
    ]);
}
