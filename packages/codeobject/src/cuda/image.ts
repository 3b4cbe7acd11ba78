import type { Elf, ElfFile } from "../elf/elf.ts";
import { type CubinKernel, readKernels } from "./kernel.ts";
import { smTargetOf } from "./target.ts";
import { verifyCubin } from "./verify.ts";

/** NVIDIA machine code. Its kernels are parsed when first asked for. */
export interface CubinImage {
  readonly vendor: "nvidia";
  readonly bytes: Uint8Array;
  readonly elf: Elf;
  /** Such as `sm_90` or `sm_90a`. */
  readonly target: string;
  /** The number in the target. */
  readonly sm: number;
  readonly kernels: readonly CubinKernel[];
  /** Throws unless the file is sound throughout. Drivers trust what they load, and damage can crash them. */
  verify(): void;
}

export function readCubinImage(elf: ElfFile): CubinImage {
  elf.requireSections();
  const { sm, suffix } = smTargetOf(elf);
  let bytes: Uint8Array | undefined;
  let kernels: CubinKernel[] | undefined;
  return {
    vendor: "nvidia",
    elf,
    target: `sm_${sm}${suffix}`,
    sm,
    get bytes() {
      bytes ??= elf.file.bytes(0, elf.file.size, "image");
      return bytes;
    },
    get kernels() {
      kernels ??= readKernels(elf);
      return kernels;
    },
    verify: () => verifyCubin(elf),
  };
}
