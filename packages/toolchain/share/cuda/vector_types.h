/* The vector types, such as float4, with their make_ functions, and dim3. As in CUDA, they have no operators. */
#pragma once
#pragma clang system_header
#define __VECTOR_TYPES_H__

#include "host_defines.h"

#define __GPU_VECTORS(name, T)                                                                              \
  typedef struct name##1 { T x; } name##1;                                                                  \
  typedef struct __align__(2 * sizeof(T)) name##2 { T x, y; } name##2;                                      \
  typedef struct name##3 { T x, y, z; } name##3;                                                            \
  typedef struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; } name##4;           \
  static __GPU_ANYWHERE name##1 make_##name##1(T x) { return (name##1){x}; }                                \
  static __GPU_ANYWHERE name##2 make_##name##2(T x, T y) { return (name##2){x, y}; }                        \
  static __GPU_ANYWHERE name##3 make_##name##3(T x, T y, T z) { return (name##3){x, y, z}; }                \
  static __GPU_ANYWHERE name##4 make_##name##4(T x, T y, T z, T w) { return (name##4){x, y, z, w}; }

__GPU_VECTORS(char, signed char)
__GPU_VECTORS(uchar, unsigned char)
__GPU_VECTORS(short, short)
__GPU_VECTORS(ushort, unsigned short)
__GPU_VECTORS(int, int)
__GPU_VECTORS(uint, unsigned)
__GPU_VECTORS(long, long)
__GPU_VECTORS(ulong, unsigned long)
__GPU_VECTORS(longlong, long long)
__GPU_VECTORS(ulonglong, unsigned long long)
__GPU_VECTORS(float, float)
__GPU_VECTORS(double, double)

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  __GPU_ANYWHERE constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  __GPU_ANYWHERE constexpr dim3(uint3 sizes) : x(sizes.x), y(sizes.y), z(sizes.z) {}
  __GPU_ANYWHERE constexpr operator uint3() const { return {x, y, z}; }
#endif
} dim3;
