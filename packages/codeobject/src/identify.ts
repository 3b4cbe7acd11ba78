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
  ["mach-o", "\xca\xfe\xba\xbe"],
] as const;

export type FileKind = (typeof SIGNATURES)[number][0] | "amdgpu" | "cubin" | "host-elf" | "ptx" | "unknown";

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
  return isPtx(file.slice(0, Math.min(file.size, PTX_PROBE_BYTES), "PTX")) ? "ptx" : "unknown";
}
