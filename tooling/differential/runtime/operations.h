// Operations that C leaves undefined or unspecified for some operands, made total so that both sides must agree.
#pragma once
#include "platform.h"

#define INTEGER(T, LEAST)                                                             \
  static inline T div_##T(T a, T b) { return b == 0 || (a == LEAST && b == (T)-1) ? a : a / b; } \
  static inline T rem_##T(T a, T b) { return b == 0 || (a == LEAST && b == (T)-1) ? a : a % b; } \
  static inline u64 bits_##T(T a) { return a; }

INTEGER(u8, 0)
INTEGER(i8, INT8_MIN)
INTEGER(u16, 0)
INTEGER(i16, INT16_MIN)
INTEGER(u32, 0)
INTEGER(i32, INT32_MIN)
INTEGER(u64, 0)
INTEGER(i64, INT64_MIN)

// A NaN's sign and payload, and the sign of a zero minimum, are each machine's own affair.
#define FLOAT(T, BITS)                                                                \
  static inline T tame_##T(T a) { return a != a ? (T)7 : a; }                         \
  static inline T unsigned_zero_##T(T a) { return a == 0 ? (T)0 : a; }                \
  static inline u64 bits_##T(T a) { return a != a ? 1 : __builtin_bit_cast(BITS, a); } \
  static inline T from_bits_##T(BITS a) { return tame_##T(__builtin_bit_cast(T, a)); } \
  static inline T within_##T(T a, T low, T high) { return a > low && a < high ? a : (T)1; }

FLOAT(f16, u16)
FLOAT(f32, u32)
FLOAT(f64, u64)

#define VECTOR(T, COUNT) typedef T T##x##COUNT __attribute__((ext_vector_type(COUNT)));

VECTOR(u8, 4)
VECTOR(i16, 2)
VECTOR(u16, 2)
VECTOR(f16, 2)
VECTOR(f32, 2)
VECTOR(u32, 4)
VECTOR(u32, 16)

static inline u64 mix(u64 a) {
  a = (a ^ a >> 31) * 0x9e3779b97f4a7c15;
  return a ^ a >> 29;
}
