/* Numbers that are the upper half of a float: __nv_bfloat16 and __nv_bfloat162. */
#pragma once
#pragma clang system_header
#define __CUDA_BF16_H__

#include "cuda_runtime.h"

/* Rounds to the nearest, and ties to even. Older hosts have no library function for clang's own __bf16. */
__GPU_ANYWHERE unsigned short __gpu_bfloat16_bits(float value) {
  unsigned bits = __builtin_bit_cast(unsigned, value);
  return value != value ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

#define __GPU_ONE __nv_bfloat16
#define __GPU_TWO __nv_bfloat162
#define __GPU_ONE_RAW __nv_bfloat16_raw
#define __GPU_TWO_RAW __nv_bfloat162_raw
#define __GPU_NAME(before, after) before##bfloat16##after
#define __GPU_TWICE __bfloat162bfloat162
#define __GPU_WIDEN(bits) __builtin_bit_cast(float, (unsigned)bits << 16)
#define __GPU_NARROW(value) __gpu_bfloat16_bits(value)
#include "__gpu/narrow_float.h"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
