/* IEEE half-precision numbers: __half and __half2. */
#pragma once
#pragma clang system_header
#define __CUDA_FP16_H__

#include "cuda_runtime.h"

__GPU_ANYWHERE unsigned short __gpu_half_bits(float value) {
  /* Clang would merge this rounding with an earlier one to float, which can change the result. */
#pragma clang fp contract(off)
  return __builtin_bit_cast(unsigned short, (_Float16)value);
}

#define __GPU_ONE __half
#define __GPU_TWO __half2
#define __GPU_ONE_RAW __half_raw
#define __GPU_TWO_RAW __half2_raw
#define __GPU_NAME(before, after) before##half##after
#define __GPU_TWICE __half2half2
#define __GPU_WIDEN(bits) __builtin_bit_cast(_Float16, bits)
#define __GPU_NARROW(value) __gpu_half_bits(value)
#include "__gpu/narrow_float.h"

typedef __half half;
typedef __half2 half2;
