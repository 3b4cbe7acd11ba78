import type { ElfFile } from "../elf/elf.ts";
import { unsupported } from "../error.ts";
import { readAttributes } from "./attributes.ts";

export interface SmTarget {
  /** Ten times the major version of the compute capability, plus the minor. */
  readonly sm: number;
  /** `a`: for exactly this GPU. `f`: for this GPU and the later ones of its family. */
  readonly suffix: "" | "a" | "f";
}

export function parseSmTarget(text: string): SmTarget | undefined {
  const [, digits, suffix] = /^sm_(\d{2,3})([af]?)$/.exec(text) ?? [];
  if (digits === undefined) return undefined;
  return { sm: Number(digits), suffix: suffix === "a" || suffix === "f" ? suffix : "" };
}

const EICOMPAT_ACCELERATOR_TARGET = 9;

/** CUDA 13 records the `a` suffix in `.nv.compat`, where earlier releases had a bit of `e_flags`. */
function hasAcceleratorAttribute(elf: ElfFile): boolean {
  const section = elf.section(".nv.compat");
  for (const { id, value } of section ? readAttributes(elf.open(section)) : []) {
    if (id === EICOMPAT_ACCELERATOR_TARGET) return value.u8(0, "accelerator target") !== 0;
  }
  return false;
}

/** A cubin does not record the `f` suffix: such code runs where the plain target's does. */
export function smTargetOf(elf: ElfFile): SmTarget {
  if (elf.abiVersion <= 7) return { sm: elf.flags & 0xff, suffix: elf.flags & 0x800 ? "a" : "" };
  // Version 8 is CUDA 13's, and CUDA 12's from sm_100 on.
  if (elf.abiVersion === 8) {
    return {
      sm: (elf.flags >> 8) & 0xff,
      suffix: elf.flags & 0x8 || hasAcceleratorAttribute(elf) ? "a" : "",
    };
  }
  throw unsupported(elf.file.place(8, "EI_ABIVERSION"), `cubin ABI version ${elf.abiVersion}`);
}
