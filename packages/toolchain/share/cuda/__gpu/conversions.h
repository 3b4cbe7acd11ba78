/* Intrinsics that convert between number types, in each of the four rounding modes, or reinterpret their bits. */

#define __GPU_BITS(name, To, From) \
  __GPU_DEVICE To name(From x) { return __builtin_bit_cast(To, x); }

__GPU_BITS(__float_as_int, int, float)
__GPU_BITS(__float_as_uint, unsigned, float)
__GPU_BITS(__int_as_float, float, int)
__GPU_BITS(__uint_as_float, float, unsigned)
__GPU_BITS(__double_as_longlong, long long, double)
__GPU_BITS(__longlong_as_double, double, long long)

__GPU_DEVICE int __double2loint(double x) { return __double_as_longlong(x); }
__GPU_DEVICE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
__GPU_DEVICE double __hiloint2double(int high, int low) { return __builtin_bit_cast(double, make_int2(low, high)); }

/* Converts a whole number as NVIDIA's GPUs do, where C leaves it undefined: one that is out of range saturates. */
template <class To, class From> __GPU_DEVICE To __gpu_saturate(From whole) {
  constexpr To lowest = std::numeric_limits<To>::min(), highest = std::numeric_limits<To>::max();
  if (whole != whole) return sizeof(To) == 8 || sizeof(From) == 8 ? (To)(1ull << (8 * sizeof(To) - 1)) : 0;
  return whole <= (From)lowest ? lowest : whole >= (From)highest ? highest : (To)whole;
}

#define __GPU_TO_INTEGER(name, To, From)                                                         \
  __GPU_DEVICE To name##_rn(From x) { return __gpu_saturate<To>(__builtin_elementwise_rint(x)); }  \
  __GPU_DEVICE To name##_rz(From x) { return __gpu_saturate<To>(__builtin_elementwise_trunc(x)); } \
  __GPU_DEVICE To name##_rd(From x) { return __gpu_saturate<To>(__builtin_elementwise_floor(x)); } \
  __GPU_DEVICE To name##_ru(From x) { return __gpu_saturate<To>(__builtin_elementwise_ceil(x)); }

__GPU_TO_INTEGER(__float2int, int, float)
__GPU_TO_INTEGER(__float2uint, unsigned, float)
__GPU_TO_INTEGER(__float2ll, long long, float)
__GPU_TO_INTEGER(__float2ull, unsigned long long, float)
__GPU_TO_INTEGER(__double2int, int, double)
__GPU_TO_INTEGER(__double2uint, unsigned, double)
__GPU_TO_INTEGER(__double2ll, long long, double)
__GPU_TO_INTEGER(__double2ull, unsigned long long, double)

/* These round to the nearest value, and step back if that went the wrong way. `Exact` can hold both values. */
#define __GPU_TO_FLOAT(name, To, From, Exact)                                                                   \
  __GPU_DEVICE To name##_rn(From x) { return x; }                                                               \
  __GPU_DEVICE To name##_rd(From x) { return (Exact)(To)x > (Exact)x ? nextafter((To)x, -(To)INFINITY) : (To)x; } \
  __GPU_DEVICE To name##_ru(From x) { return (Exact)(To)x < (Exact)x ? nextafter((To)x, (To)INFINITY) : (To)x; }  \
  __GPU_DEVICE To name##_rz(From x) { return x > 0 ? name##_rd(x) : name##_ru(x); }

__GPU_TO_FLOAT(__int2float, float, int, double)
__GPU_TO_FLOAT(__uint2float, float, unsigned, double)
__GPU_TO_FLOAT(__double2float, float, double, double)
__GPU_TO_FLOAT(__ll2float, float, long long, __int128)
__GPU_TO_FLOAT(__ull2float, float, unsigned long long, __int128)
__GPU_TO_FLOAT(__ll2double, double, long long, __int128)
__GPU_TO_FLOAT(__ull2double, double, unsigned long long, __int128)

__GPU_DEVICE double __int2double_rn(int x) { return x; }
__GPU_DEVICE double __uint2double_rn(unsigned x) { return x; }
