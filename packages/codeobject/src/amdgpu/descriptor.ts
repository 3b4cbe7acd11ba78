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

export const DESCRIPTOR_SIZE = 64;

export function readDescriptor(bytes: Reader, address: bigint): KernelDescriptor {
  return {
    address,
    groupSegmentFixedSize: bytes.u32(0, "GROUP_SEGMENT_FIXED_SIZE"),
    privateSegmentFixedSize: bytes.u32(4, "PRIVATE_SEGMENT_FIXED_SIZE"),
    kernargSize: bytes.u32(8, "KERNARG_SIZE"),
    kernelCodeEntryByteOffset: bytes.i64(16, "KERNEL_CODE_ENTRY_BYTE_OFFSET"),
    computePgmRsrc3: bytes.u32(44, "COMPUTE_PGM_RSRC3"),
    computePgmRsrc1: bytes.u32(48, "COMPUTE_PGM_RSRC1"),
    computePgmRsrc2: bytes.u32(52, "COMPUTE_PGM_RSRC2"),
    kernelCodeProperties: bytes.u16(56, "KERNEL_CODE_PROPERTIES"),
    kernargPreload: bytes.u16(58, "KERNARG_PRELOAD"),
  };
}
