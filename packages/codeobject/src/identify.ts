import { ELF_MAGIC, EM } from "./elf/constants.ts";
import type { Reader } from "./reader.ts";

const SIGNATURES = [
  ["bundle", "__CLANG_OFFLOAD_BUNDLE__"],
  ["compressed-bundle", "CCOB"],
  ["offload-binary", "\x10\xff\x10\xad"],
  ["fatbin", "\x50\xed\x55\xba"],
  ["archive", "!<arch>\n"],
  ["thin-archive", "!<thin>\n"],
  ["bitcode", "BC\xc0\xde"],
  ["bitcode", "\xde\xc0\x17\x0b"],
  ["spirv", "\x03\x02\x23\x07"],
  ["kernel-pack", "KPAK"],
  ["pe", "MZ"],
  ["mach-o", "\xcf\xfa\xed\xfe"],
  ["mach-o", "\xce\xfa\xed\xfe"],
  ["mach-o", "\xca\xfe\xba\xbe"],
] as const;

export type FileKind =
  (typeof SIGNATURES)[number][0] | "amdgpu" | "cubin" | "host-elf" | "coff" | "ptx" | "unknown";

/** The machines of Windows: x86, x86-64, ARM64 and ARM64EC. */
const COFF_MACHINES = [0x14c, 0x8664, 0xaa64, 0xa641];
const COFF_HEADER_SIZE = 20;

/** A Windows object file has no magic. It starts with its machine, and has none of a program's optional header. */
function isCoff(head: Reader): boolean {
  if (head.size < COFF_HEADER_SIZE) return false;
  // `/bigobj` and `/GL` write another header. Its version 0 is a DLL's import stub, which holds no code.
  if (head.matches(0, "\0\0\xff\xff"))
    return head.u16(4, "Version") > 0 && COFF_MACHINES.includes(head.u16(6, "Machine"));
  return COFF_MACHINES.includes(head.u16(0, "Machine")) && head.u16(16, "SizeOfOptionalHeader") === 0;
}

const PTX_PROBE_BYTES = 0x10000;

/** PTX opens with its `.version` directive, after any comments. */
function isPtx(head: Reader): boolean {
  const text = head.text(0, head.size, "PTX");
  const blank = /\s+|\/\/.*|\/\*[\s\S]*?\*\//y;
  let at = 0;
  while (blank.test(text)) at = blank.lastIndex;
  return /^\.version\s+\d/.test(text.slice(at, at + 64));
}

/** Tells what a file is from its first bytes. */
export function identify(file: Reader): FileKind {
  const head = file.load(0, Math.min(file.size, 32), "magic");
  if (head.matches(0, ELF_MAGIC)) {
    file.check(0, 52, "ELF header");
    const machine = head.u16(18, "e_machine");
    if (machine === EM.AMDGPU) return "amdgpu";
    return machine === EM.CUDA ? "cubin" : "host-elf";
  }
  const known = SIGNATURES.find(([, magic]) => head.matches(0, magic));
  if (known) return known[0];
  if (isCoff(head)) return "coff";
  return isPtx(file.slice(0, Math.min(file.size, PTX_PROBE_BYTES), "PTX")) ? "ptx" : "unknown";
}
