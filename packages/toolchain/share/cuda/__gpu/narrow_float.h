/*
 * A 16-bit floating-point type and the pair of two, with their functions. cuda_fp16.h and cuda_bf16.h each include
 * this file, having defined:
 *
 *   __GPU_ONE, __GPU_TWO, __GPU_ONE_RAW, __GPU_TWO_RAW   the names of the types
 *   __GPU_NAME(before, after)                            a function's name, such as __float2half_rn
 *   __GPU_TWICE                                          the name of the function that makes a pair of one value
 *   __GPU_WIDEN(bits), __GPU_NARROW(value)               conversions between the type's bits and float
 *
 * Arithmetic is done in float. That has over twice the precision, so rounding twice gives the right result.
 */

#ifndef __GPU_NARROW_FLOAT_SHARED
#define __GPU_NARROW_FLOAT_SHARED

#include <cmath>
#include <type_traits>

/* Rounds to the float whose last bit is set, unless none is lost. Rounding that again is as good as rounding once. */
__GPU_ANYWHERE float __gpu_round_to_odd(double x) {
  float nearest = x;
  if (nearest == x || x != x) return nearest;
  unsigned towardsZero = __builtin_bit_cast(unsigned, nearest) - (__builtin_fabs(nearest) > __builtin_fabs(x));
  return __builtin_bit_cast(float, towardsZero | 1);
}

#define __GPU_OPERATOR(symbol, name)                                                                            \
  __GPU_ANYWHERE __GPU_ONE name(__GPU_ONE a, __GPU_ONE b) { return (float)a symbol (float)b; }                  \
  __GPU_ANYWHERE __GPU_TWO name##2(__GPU_TWO a, __GPU_TWO b) { return {name(a.x, b.x), name(a.y, b.y)}; }       \
  __GPU_ANYWHERE __GPU_ONE operator symbol(const __GPU_ONE &a, const __GPU_ONE &b) { return name(a, b); }       \
  __GPU_ANYWHERE __GPU_TWO operator symbol(const __GPU_TWO &a, const __GPU_TWO &b) { return name##2(a, b); }    \
  __GPU_ANYWHERE __GPU_ONE &operator symbol##=(__GPU_ONE &a, const __GPU_ONE &b) { return a = a symbol b; }     \
  __GPU_ANYWHERE __GPU_TWO &operator symbol##=(__GPU_TWO &a, const __GPU_TWO &b) { return a = a symbol b; }

#define __GPU_COMPARISON(symbol, name, holds)                                                                    \
  __GPU_ANYWHERE bool __h##name(__GPU_ONE left, __GPU_ONE right) {                                               \
    float a = left, b = right;                                                                                   \
    return holds;                                                                                                \
  }                                                                                                              \
  __GPU_ANYWHERE bool __h##name##u(__GPU_ONE a, __GPU_ONE b) { return __hisnan(a) || __hisnan(b) || __h##name(a, b); } \
  __GPU_ANYWHERE bool __hb##name##2(__GPU_TWO a, __GPU_TWO b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); } \
  __GPU_ANYWHERE __GPU_TWO __h##name##2(__GPU_TWO a, __GPU_TWO b) { return {__h##name(a.x, b.x), __h##name(a.y, b.y)}; } \
  __GPU_ANYWHERE bool operator symbol(const __GPU_ONE &a, const __GPU_ONE &b) { return (float)a symbol (float)b; } \
  __GPU_ANYWHERE bool operator symbol(const __GPU_TWO &a, const __GPU_TWO &b) { return a.x symbol b.x && a.y symbol b.y; }

#define __GPU_FUNCTION(name, result)                                  \
  __GPU_DEVICE __GPU_ONE h##name(__GPU_ONE narrow) {                  \
    float x = narrow;                                                 \
    return result;                                                    \
  }                                                                   \
  __GPU_DEVICE __GPU_TWO h2##name(__GPU_TWO pair) { return {h##name(pair.x), h##name(pair.y)}; }

#define __GPU_INTEGER_CONVERSIONS(name, T)                                                                         \
  __GPU_DEVICE __GPU_ONE __GPU_NAME(__##name##2, _rn)(T x) { return x; }                                           \
  __GPU_DEVICE T __GPU_NAME(__, 2##name##_rn)(__GPU_ONE x) { return __gpu_saturate<T>(rintf(x)); }                 \
  __GPU_DEVICE T __GPU_NAME(__, 2##name##_rz)(__GPU_ONE x) { return __gpu_saturate<T>(truncf(x)); }                \
  __GPU_DEVICE T __GPU_NAME(__, 2##name##_rd)(__GPU_ONE x) { return __gpu_saturate<T>(floorf(x)); }                \
  __GPU_DEVICE T __GPU_NAME(__, 2##name##_ru)(__GPU_ONE x) { return __gpu_saturate<T>(ceilf(x)); }

/* There is no instruction for these sums on every GPU, so they retry until no other thread has come between. */
#define __GPU_ATOMIC_ADD(T, Bits)                                                                        \
  __GPU_DEVICE T atomicAdd(T *address, T value) {                                                        \
    Bits old = __hip_atomic_load((Bits *)address, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT), expected; \
    do {                                                                                                 \
      expected = old;                                                                                    \
      old = atomicCAS((Bits *)address, old, __builtin_bit_cast(Bits, __builtin_bit_cast(T, old) + value)); \
    } while (old != expected);                                                                           \
    return __builtin_bit_cast(T, old);                                                                   \
  }
#endif

struct __GPU_ONE_RAW {
  unsigned short x;
};

struct __align__(4) __GPU_TWO_RAW {
  unsigned short x, y;
};

struct __GPU_ONE {
  unsigned short __x;

  __GPU_ONE() = default;
  __GPU_ANYWHERE constexpr __GPU_ONE(__GPU_ONE_RAW raw) : __x(raw.x) {}
  __GPU_ANYWHERE __GPU_ONE(float value) : __x(__GPU_NARROW(value)) {}
  template <class T, class = typename std::enable_if<std::is_arithmetic<T>::value>::type>
  __GPU_ANYWHERE __GPU_ONE(T value) : __GPU_ONE(__gpu_round_to_odd(value)) {}
  __GPU_ANYWHERE operator float() const { return __GPU_WIDEN(__x); }
  __GPU_ANYWHERE operator __GPU_ONE_RAW() const { return {__x}; }
};

struct __align__(4) __GPU_TWO {
  __GPU_ONE x, y;

  __GPU_TWO() = default;
  __GPU_ANYWHERE constexpr __GPU_TWO(const __GPU_ONE &x, const __GPU_ONE &y) : x(x), y(y) {}
  __GPU_ANYWHERE __GPU_TWO(__GPU_TWO_RAW raw) : x(__GPU_ONE_RAW{raw.x}), y(__GPU_ONE_RAW{raw.y}) {}
  __GPU_ANYWHERE operator __GPU_TWO_RAW() const { return {x.__x, y.__x}; }
};

/* Conversions */

__GPU_ANYWHERE unsigned short __GPU_NAME(__, _as_ushort)(__GPU_ONE x) { return x.__x; }
__GPU_ANYWHERE short __GPU_NAME(__, _as_short)(__GPU_ONE x) { return x.__x; }
__GPU_ANYWHERE __GPU_ONE __GPU_NAME(__ushort_as_, )(unsigned short bits) { return __GPU_ONE_RAW{bits}; }
__GPU_ANYWHERE __GPU_ONE __GPU_NAME(__short_as_, )(short bits) { return __GPU_ONE_RAW{(unsigned short)bits}; }

__GPU_ANYWHERE float __GPU_NAME(__, 2float)(__GPU_ONE x) { return x; }
__GPU_ANYWHERE __GPU_ONE __GPU_NAME(__double2, )(double x) { return x; }
__GPU_ANYWHERE __GPU_ONE __GPU_NAME(__float2, )(float x) { return x; }
__GPU_ANYWHERE __GPU_ONE __GPU_NAME(__float2, _rn)(float x) { return x; }

__GPU_ANYWHERE __GPU_ONE __GPU_NAME(__float2, _rz)(float x) {
  __GPU_ONE nearest = x;
  return __GPU_NAME(__ushort_as_, )(nearest.__x - (__builtin_fabsf(nearest) > __builtin_fabsf(x)));
}
__GPU_ANYWHERE __GPU_ONE __GPU_NAME(__float2, _rd)(float x) {
  __GPU_ONE truncated = __GPU_NAME(__float2, _rz)(x);
  return __GPU_NAME(__ushort_as_, )(truncated.__x + ((float)truncated > x));
}
__GPU_ANYWHERE __GPU_ONE __GPU_NAME(__float2, _ru)(float x) {
  __GPU_ONE truncated = __GPU_NAME(__float2, _rz)(x);
  return __GPU_NAME(__ushort_as_, )(truncated.__x + ((float)truncated < x));
}

__GPU_ANYWHERE __GPU_TWO __GPU_NAME(make_, 2)(__GPU_ONE x, __GPU_ONE y) { return {x, y}; }
__GPU_ANYWHERE __GPU_TWO __GPU_NAME(__halves2, 2)(__GPU_ONE x, __GPU_ONE y) { return {x, y}; }
__GPU_ANYWHERE __GPU_TWO __GPU_TWICE(__GPU_ONE x) { return {x, x}; }
__GPU_ANYWHERE __GPU_TWO __GPU_NAME(__float2, 2_rn)(float x) { return {x, x}; }
__GPU_ANYWHERE __GPU_TWO __GPU_NAME(__floats2, 2_rn)(float x, float y) { return {x, y}; }
__GPU_ANYWHERE __GPU_TWO __GPU_NAME(__float22, 2_rn)(float2 pair) { return {pair.x, pair.y}; }
__GPU_ANYWHERE float2 __GPU_NAME(__, 22float2)(__GPU_TWO pair) { return {pair.x, pair.y}; }
__GPU_ANYWHERE float __low2float(__GPU_TWO pair) { return pair.x; }
__GPU_ANYWHERE float __high2float(__GPU_TWO pair) { return pair.y; }
__GPU_ANYWHERE __GPU_ONE __GPU_NAME(__low2, )(__GPU_TWO pair) { return pair.x; }
__GPU_ANYWHERE __GPU_ONE __GPU_NAME(__high2, )(__GPU_TWO pair) { return pair.y; }
__GPU_ANYWHERE __GPU_TWO __GPU_NAME(__low2, 2)(__GPU_TWO pair) { return {pair.x, pair.x}; }
__GPU_ANYWHERE __GPU_TWO __GPU_NAME(__high2, 2)(__GPU_TWO pair) { return {pair.y, pair.y}; }
__GPU_ANYWHERE __GPU_TWO __GPU_NAME(__lows2, 2)(__GPU_TWO a, __GPU_TWO b) { return {a.x, b.x}; }
__GPU_ANYWHERE __GPU_TWO __GPU_NAME(__highs2, 2)(__GPU_TWO a, __GPU_TWO b) { return {a.y, b.y}; }
__GPU_ANYWHERE __GPU_TWO __lowhigh2highlow(__GPU_TWO pair) { return {pair.y, pair.x}; }

/* Arithmetic and comparisons */

__GPU_OPERATOR(+, __hadd)
__GPU_OPERATOR(-, __hsub)
__GPU_OPERATOR(*, __hmul)
__GPU_OPERATOR(/, __hdiv)

__GPU_ANYWHERE __GPU_TWO __h2div(__GPU_TWO a, __GPU_TWO b) { return a / b; }
__GPU_ANYWHERE __GPU_ONE __hneg(__GPU_ONE x) { return -(float)x; }
__GPU_ANYWHERE __GPU_ONE __habs(__GPU_ONE x) { return __builtin_fabsf(x); }
__GPU_ANYWHERE __GPU_ONE __hmin(__GPU_ONE a, __GPU_ONE b) { return __builtin_fminf(a, b); }
__GPU_ANYWHERE __GPU_ONE __hmax(__GPU_ONE a, __GPU_ONE b) { return __builtin_fmaxf(a, b); }
__GPU_ANYWHERE __GPU_ONE __hfma(__GPU_ONE a, __GPU_ONE b, __GPU_ONE c) { return __builtin_fma(a, b, c); }
__GPU_ANYWHERE __GPU_TWO __hneg2(__GPU_TWO pair) { return {__hneg(pair.x), __hneg(pair.y)}; }
__GPU_ANYWHERE __GPU_TWO __habs2(__GPU_TWO pair) { return {__habs(pair.x), __habs(pair.y)}; }
__GPU_ANYWHERE __GPU_TWO __hmin2(__GPU_TWO a, __GPU_TWO b) { return {__hmin(a.x, b.x), __hmin(a.y, b.y)}; }
__GPU_ANYWHERE __GPU_TWO __hmax2(__GPU_TWO a, __GPU_TWO b) { return {__hmax(a.x, b.x), __hmax(a.y, b.y)}; }
__GPU_ANYWHERE __GPU_TWO __hfma2(__GPU_TWO a, __GPU_TWO b, __GPU_TWO c) {
  return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}
__GPU_ANYWHERE __GPU_ONE operator+(const __GPU_ONE &x) { return x; }
__GPU_ANYWHERE __GPU_ONE operator-(const __GPU_ONE &x) { return __hneg(x); }
__GPU_ANYWHERE __GPU_TWO operator+(const __GPU_TWO &pair) { return pair; }
__GPU_ANYWHERE __GPU_TWO operator-(const __GPU_TWO &pair) { return __hneg2(pair); }

__GPU_ANYWHERE bool __hisnan(__GPU_ONE x) { return __builtin_isnan((float)x); }
__GPU_ANYWHERE int __hisinf(__GPU_ONE x) { return __builtin_isinf_sign((float)x); }

__GPU_COMPARISON(==, eq, a == b)
__GPU_COMPARISON(!=, ne, a < b || a > b)
__GPU_COMPARISON(<, lt, a < b)
__GPU_COMPARISON(<=, le, a <= b)
__GPU_COMPARISON(>, gt, a > b)
__GPU_COMPARISON(>=, ge, a >= b)

#ifdef __CUDACC__
__GPU_FUNCTION(ceil, ceilf(x))
__GPU_FUNCTION(floor, floorf(x))
__GPU_FUNCTION(rint, rintf(x))
__GPU_FUNCTION(trunc, truncf(x))
__GPU_FUNCTION(sqrt, sqrtf(x))
__GPU_FUNCTION(rsqrt, rsqrtf(x))
__GPU_FUNCTION(rcp, 1 / x)
__GPU_FUNCTION(exp, expf(x))
__GPU_FUNCTION(exp2, exp2f(x))
__GPU_FUNCTION(exp10, exp10f(x))
__GPU_FUNCTION(log, logf(x))
__GPU_FUNCTION(log2, log2f(x))
__GPU_FUNCTION(log10, log10f(x))
__GPU_FUNCTION(sin, sinf(x))
__GPU_FUNCTION(cos, cosf(x))
__GPU_FUNCTION(tanh, tanhf(x))

__GPU_INTEGER_CONVERSIONS(short, short)
__GPU_INTEGER_CONVERSIONS(ushort, unsigned short)
__GPU_INTEGER_CONVERSIONS(int, int)
__GPU_INTEGER_CONVERSIONS(uint, unsigned)
__GPU_INTEGER_CONVERSIONS(ll, long long)
__GPU_INTEGER_CONVERSIONS(ull, unsigned long long)

__GPU_SHUFFLES(__GPU_ONE)
__GPU_SHUFFLES(__GPU_TWO)
__GPU_ATOMIC_ADD(__GPU_ONE, unsigned short)
__GPU_ATOMIC_ADD(__GPU_TWO, unsigned)
#endif

#undef __GPU_ONE
#undef __GPU_TWO
#undef __GPU_ONE_RAW
#undef __GPU_TWO_RAW
#undef __GPU_NAME
#undef __GPU_TWICE
#undef __GPU_WIDEN
#undef __GPU_NARROW
