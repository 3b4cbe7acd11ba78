/* All of CUDA that needs no other header. Every .cu file starts with this one, as under nvcc. */
#pragma once
#pragma clang system_header
#define __CUDA_RUNTIME_H__

#include "cuda_runtime_api.h"

#ifdef __cplusplus
#include "__gpu/typed_api.h"
#endif

#ifdef __CUDACC__
#include "__gpu/math.h"

#include "__gpu/atomics.h"
#include "__gpu/conversions.h"
#include "__gpu/integers.h"
#include "__gpu/launch.h"
#include "__gpu/libc.h"
#include "__gpu/memory.h"
#include "__gpu/warp.h"

/* Clang's own headers have been read, so the source can now be told that it is CUDA and not HIP. */
#ifdef __HIP_DEVICE_COMPILE__
#define __CUDA_ARCH__ __CUDA_ARCH_LIST__
#endif
#undef __HIP__
#undef __HIPCC__
#undef __HIP_DEVICE_COMPILE__
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#endif
