// What differs between the GPU and the host. A program defines BLOCKS and THREADS first, and then its kernel.
// Operations between lanes must be reached by every thread of a block; `active` says which of them take part.
#pragma once
#include <stdint.h>

typedef uint8_t u8;
typedef int8_t i8;
typedef uint16_t u16;
typedef int16_t i16;
typedef uint32_t u32;
typedef int32_t i32;
typedef uint64_t u64;
typedef int64_t i64;
typedef _Float16 f16;
typedef float f32;
typedef double f64;

#ifdef __AMDGPU__
#include "gpu.h"
#else
#include "host.h"
#endif
