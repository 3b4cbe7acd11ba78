export const ELF_MAGIC = "\x7fELF";

/** `e_type` */
export const ET = { REL: 1, EXEC: 2, DYN: 3 } as const;

/** `e_machine` */
export const EM = { CUDA: 190, AMDGPU: 224 } as const;

/** `sh_type` */
export const SHT = {
  NULL: 0,
  PROGBITS: 1,
  SYMTAB: 2,
  STRTAB: 3,
  RELA: 4,
  NOTE: 7,
  NOBITS: 8,
  REL: 9,
  DYNSYM: 11,
  SYMTAB_SHNDX: 18,
} as const;

/** Bits of `sh_flags` */
export const SHF = { WRITE: 1, ALLOC: 2, EXECINSTR: 4, INFO_LINK: 0x40, COMPRESSED: 0x800 } as const;

/** Section indices with a meaning of their own */
export const SHN = { UNDEF: 0, LORESERVE: 0xff00, XINDEX: 0xffff } as const;

/** `p_type` */
export const PT = { NULL: 0, LOAD: 1, DYNAMIC: 2, INTERP: 3, NOTE: 4 } as const;

/** Bits of `p_flags` */
export const PF = { X: 1, W: 2, R: 4 } as const;

/** Symbol types */
export const STT = { NOTYPE: 0, OBJECT: 1, FUNC: 2, SECTION: 3, FILE: 4, LOOS: 10 } as const;

/** Symbol bindings */
export const STB = { LOCAL: 0, GLOBAL: 1, WEAK: 2 } as const;
