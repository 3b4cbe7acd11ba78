import { SHF, SHT, STT } from "../elf/constants.ts";
import type { ElfFile } from "../elf/elf.ts";
import type { ElfSection } from "../elf/section.ts";
import { badSection, verifyElf } from "../elf/verify.ts";
import { hex } from "../error.ts";
import { EIATTR, readAttributes } from "./attributes.ts";

const SHT_CUDA_INFO = 0x7000_0000;
const SHT_CUDA_CALLGRAPH = 0x7000_0001;
const SHT_CUDA_PROTOTYPE = 0x7000_0002;
/** The rest of a code section's `sh_info` is its count of registers. */
const SYMBOL_BITS = 0xff_ffff;

/** The attributes whose value starts with a symbol's index. */
const ABOUT_A_SYMBOL: readonly number[] = [
  EIATTR.PARAM_CBANK,
  EIATTR.EXTERNS,
  EIATTR.FRAME_SIZE,
  EIATTR.MIN_STACK_SIZE,
  EIATTR.REGCOUNT,
];

/** A cubin's sections refer to each other, and to symbols, by indices that the driver follows. */
export function verifyCubin(elf: ElfFile): void {
  verifyElf(elf);
  for (const section of elf.sections) {
    if (section.flags & SHF.INFO_LINK && section.info >= elf.sections.length) {
      throw badSection(elf, section, "belongs to no section");
    }
    for (const index of symbolsNamedBy(elf, section)) {
      if (index >= elf.symbols.length)
        throw badSection(elf, section, `names symbol ${index}, which is not there`);
    }
    const isCode = section.type === SHT.PROGBITS && section.name.startsWith(".text.");
    if (isCode && elf.symbols[section.info & SYMBOL_BITS]?.type !== STT.FUNC) {
      throw badSection(elf, section, "is the code of no function");
    }
  }
  for (const { table, offset } of elf.relocations) {
    const target = elf.sections[table.info] as ElfSection;
    if (offset >= target.size) throw badSection(elf, table, `changes ${hex(offset)}, outside ${target.name}`);
  }
}

function* symbolsNamedBy(elf: ElfFile, section: ElfSection): Generator<number> {
  if (section.type === SHT_CUDA_INFO) {
    for (const { id, value } of readAttributes(elf.open(section))) {
      if (ABOUT_A_SYMBOL.includes(id)) yield value.u32(0, "symbol index");
    }
  } else if (section.type === SHT_CUDA_CALLGRAPH || section.type === SHT_CUDA_PROTOTYPE) {
    const pairs = elf.open(section);
    for (let at = 0; at < pairs.size; at += 8) yield pairs.u32(at, "symbol index");
  }
}
