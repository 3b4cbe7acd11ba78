/* The maths functions are clang's own for HIP, which call ROCm's device libraries. CUDA's min and max are added here. */

#include <cmath>
#include <cstdlib>
#include <limits>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <type_traits>
#include <utility>

/* Clang's min and max are renamed out of the way, since they are missing on the host and mix signedness otherwise. */
#define min __clang_min
#define max __clang_max
#include <__clang_hip_libdevice_declares.h>
/* CUDA promises that __fmul_rn and __fadd_rn are never fused. */
#pragma STDC FP_CONTRACT OFF
#include <__clang_hip_math.h>
#pragma STDC FP_CONTRACT DEFAULT
#include <__clang_hip_stdlib.h>

#include <__clang_cuda_math_forward_declares.h>
#include <__clang_hip_cmath.h>

#include <__clang_cuda_complex_builtins.h>
#undef min
#undef max

#define __GPU_MIN_MAX(Result, A, B)                                                                 \
  __GPU_ANYWHERE Result min(A a, B b) { return (Result)a < (Result)b ? (Result)a : (Result)b; }     \
  __GPU_ANYWHERE Result max(A a, B b) { return (Result)a > (Result)b ? (Result)a : (Result)b; }

#define __GPU_INTEGER_MIN_MAX(T)                     \
  __GPU_MIN_MAX(T, T, T)                             \
  __GPU_MIN_MAX(unsigned T, unsigned T, unsigned T)  \
  __GPU_MIN_MAX(unsigned T, unsigned T, T)           \
  __GPU_MIN_MAX(unsigned T, T, unsigned T)

#define __GPU_FLOAT_MIN_MAX(Result, A, B)                                                          \
  __GPU_ANYWHERE Result min(A a, B b) { return __builtin_elementwise_min((Result)a, (Result)b); }  \
  __GPU_ANYWHERE Result max(A a, B b) { return __builtin_elementwise_max((Result)a, (Result)b); }

#define __GPU_NAMED_MIN_MAX(prefix, T)                               \
  __GPU_ANYWHERE T prefix##min(T a, T b) { return min(a, b); }       \
  __GPU_ANYWHERE T prefix##max(T a, T b) { return max(a, b); }

__GPU_INTEGER_MIN_MAX(int)
__GPU_INTEGER_MIN_MAX(long)
__GPU_INTEGER_MIN_MAX(long long)
__GPU_FLOAT_MIN_MAX(float, float, float)
__GPU_FLOAT_MIN_MAX(double, double, double)
__GPU_FLOAT_MIN_MAX(double, float, double)
__GPU_FLOAT_MIN_MAX(double, double, float)
__GPU_NAMED_MIN_MAX(u, unsigned)
__GPU_NAMED_MIN_MAX(ll, long long)
__GPU_NAMED_MIN_MAX(ull, unsigned long long)

/* CUDA has these on the host too. So has glibc, from release 2.42. */
#if __GLIBC__ == 2 && __GLIBC_MINOR__ < 42
inline float rsqrtf(float x) { return 1 / sqrt((double)x); }
inline double rsqrt(double x) { return 1 / sqrt(x); }
#endif

__GPU_ANYWHERE float rsqrt(float x) { return rsqrtf(x); }
__GPU_ANYWHERE void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }
