import { openAddress } from "../elf/dynamic.ts";
import type { ElfFile } from "../elf/elf.ts";
import type { ElfSymbol } from "../elf/symbol.ts";
import { corrupt } from "../error.ts";
import { DescriptorLayout } from "../launch/descriptor-fields.ts";
import type { Reader } from "../reader.ts";

/** The 64 bytes from which the hardware starts a kernel, with the names of LLVM's AMDGPU guide. */
export interface KernelDescriptor {
  /** Where the descriptor is, from the image's load address. */
  readonly address: bigint;
  readonly groupSegmentFixedSize: number;
  readonly privateSegmentFixedSize: number;
  readonly kernargSize: number;
  /** From the descriptor to the first instruction. Zero until the image is linked. */
  readonly kernelCodeEntryByteOffset: bigint;
  readonly computePgmRsrc1: number;
  readonly computePgmRsrc2: number;
  readonly computePgmRsrc3: number;
  readonly kernelCodeProperties: number;
  readonly kernargPreload: number;
}

function readDescriptor(bytes: Reader, address: bigint): KernelDescriptor {
  const at = (field: keyof typeof DescriptorLayout) => [DescriptorLayout[field], field] as const;
  return {
    address,
    groupSegmentFixedSize: bytes.u32(...at("GROUP_SEGMENT_FIXED_SIZE")),
    privateSegmentFixedSize: bytes.u32(...at("PRIVATE_SEGMENT_FIXED_SIZE")),
    kernargSize: bytes.u32(...at("KERNARG_SIZE")),
    kernelCodeEntryByteOffset: bytes.i64(...at("KERNEL_CODE_ENTRY_BYTE_OFFSET")),
    computePgmRsrc3: bytes.u32(...at("COMPUTE_PGM_RSRC3")),
    computePgmRsrc1: bytes.u32(...at("COMPUTE_PGM_RSRC1")),
    computePgmRsrc2: bytes.u32(...at("COMPUTE_PGM_RSRC2")),
    kernelCodeProperties: bytes.u16(...at("KERNEL_CODE_PROPERTIES")),
    kernargPreload: bytes.u16(...at("KERNARG_PRELOAD")),
  };
}

function openSymbol(elf: ElfFile, { name, section, value }: ElfSymbol): Reader {
  if (!section) return openAddress(elf.file, elf.segments, value, name);
  const offset = Number(value - section.address);
  if (offset < 0) throw corrupt(elf.file.place(section.offset, name), "lies before its section");
  return elf.open(section).from(offset, "kernel descriptor");
}

/** The descriptor that a symbol such as `name.kd` stands for. */
export function findDescriptor(elf: ElfFile, name: string): KernelDescriptor {
  const symbol = elf.symbol(name);
  if (!symbol) throw corrupt(elf.file.place(0, "symbol table"), `lacks the kernel descriptor ${name}`);
  return readDescriptor(
    openSymbol(elf, symbol).load(0, DescriptorLayout.bytes, "kernel descriptor"),
    symbol.value,
  );
}
