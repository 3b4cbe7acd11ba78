/** The kernel descriptor's layout, with the names of the section "Kernel Descriptor" in LLVM's AMDGPU guide. */

/** The byte offset of each word, and the size of the whole. */
export const DescriptorLayout = {
  GROUP_SEGMENT_FIXED_SIZE: 0,
  PRIVATE_SEGMENT_FIXED_SIZE: 4,
  KERNARG_SIZE: 8,
  KERNEL_CODE_ENTRY_BYTE_OFFSET: 16,
  COMPUTE_PGM_RSRC3: 44,
  COMPUTE_PGM_RSRC1: 48,
  COMPUTE_PGM_RSRC2: 52,
  KERNEL_CODE_PROPERTIES: 56,
  KERNARG_PRELOAD: 58,
  bytes: 64,
} as const;

/** Some neighbouring bits of a 32-bit word, of which the lowest is bit `shift`. */
export interface BitField {
  readonly shift: number;
  readonly width: number;
}

/** Takes its bounds as the guide writes them, such as 5:0. */
const bits = (high: number, low = high): BitField => ({ shift: low, width: high - low + 1 });

/** Reads a field of `word`. */
export function extract(word: number, { shift, width }: BitField): number {
  return (word >>> shift) & (2 ** width - 1);
}

/** The fields of a kernel descriptor's `compute_pgm_rsrc1`. */
export const Rsrc1 = {
  GRANULATED_WORKITEM_VGPR_COUNT: bits(5, 0),
  GRANULATED_WAVEFRONT_SGPR_COUNT: bits(9, 6),
  /** The two rounding modes and the two denormal modes, laid out as the low byte of the MODE register. */
  FLOAT_MODE: bits(19, 12),
  /** From gfx12 this bit and the next one here have other meanings. */
  ENABLE_DX10_CLAMP: bits(21),
  ENABLE_IEEE_MODE: bits(23),
  FP16_OVFL: bits(26),
  WGP_MODE: bits(29),
} as const;

/** The system SGPRs follow the user SGPRs in this order: the block's IDs, its info, and the private segment's offset. */
export const Rsrc2 = {
  ENABLE_PRIVATE_SEGMENT: bits(0),
  USER_SGPR_COUNT: bits(5, 1),
  ENABLE_SGPR_WORKGROUP_ID_X: bits(7),
  ENABLE_SGPR_WORKGROUP_ID_Y: bits(8),
  ENABLE_SGPR_WORKGROUP_ID_Z: bits(9),
  ENABLE_SGPR_WORKGROUP_INFO: bits(10),
  ENABLE_VGPR_WORKITEM_ID: bits(12, 11),
  /** These are the six ENABLE_EXCEPTION_IEEE_754 bits, and ENABLE_EXCEPTION_INT_DIVIDE_BY_ZERO. */
  ENABLE_EXCEPTIONS: bits(30, 24),
} as const;

/** This is the word's layout on gfx90a, gfx942 and gfx950. */
export const Rsrc3 = {
  ACCUM_OFFSET: bits(5, 0),
} as const;

/** The user SGPRs that a kernel enables come in this order. */
export const CodeProperties = {
  ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER: bits(0),
  ENABLE_SGPR_DISPATCH_PTR: bits(1),
  ENABLE_SGPR_QUEUE_PTR: bits(2),
  ENABLE_SGPR_KERNARG_SEGMENT_PTR: bits(3),
  ENABLE_SGPR_DISPATCH_ID: bits(4),
  ENABLE_SGPR_FLAT_SCRATCH_INIT: bits(5),
  ENABLE_SGPR_PRIVATE_SEGMENT_SIZE: bits(6),
  ENABLE_WAVEFRONT_SIZE32: bits(10),
  USES_DYNAMIC_STACK: bits(11),
} as const;

/** Both fields count dwords. */
export const KernargPreload = {
  LENGTH: bits(6, 0),
  OFFSET: bits(15, 7),
} as const;

/** Firmware that preloads arguments skips this much code at the kernel's entry, which would otherwise load them. */
export const PRELOAD_PROLOGUE_BYTES = 256;
