#include "wide.h"

// 1 + z/3 + z^2/5 + ..., which is atanh(s) / s at z = s^2, and atan(s) / s at z = -s^2.
[[gnu::always_inline]] static inline Wide odd_series(Wide z, int terms) {
  double tail = 0;
#pragma unroll
  for (int n = terms; n >= 3; n--)
    tail = __builtin_fma(tail, z.high, 1.0 / (2 * n + 1));
  Wide sum = wide(tail);
#pragma unroll
  for (int n = 2; n >= 0; n--)
    sum = add(multiply(sum, z), divide(wide(1), wide(2 * n + 1)));
  return sum;
}

[[gnu::noinline]] Wide __gpu_wide_log(Wide x) {
  int exponent;
  if (frexp(x.high, &exponent) < M_SQRT1_2)
    exponent--;
  // For m near 1, log(m) = 2 atanh((m - 1) / (m + 1)).
  Wide m = scale(x, -exponent);
  Wide s = divide(add(m, wide(-1)), add(m, wide(1)));
  return add(multiply(WIDE_LN2, wide(exponent)), multiply(add(s, s), odd_series(multiply(s, s), 14)));
}

// Returns r such that e^x = 2^exponent * (1 + r).
static Wide reduced_expm1(Wide x, int *exponent) {
  *exponent = (int)__builtin_rint(x.high * M_LOG2E);
  Wide r = subtract(x, multiply(WIDE_LN2, wide(*exponent)));
  // Taylor's series is r + r^2/2 (1 + r/3 (1 + r/4 (...))).
  double tail = 0;
#pragma unroll
  for (int n = 16; n >= 3; n--)
    tail = (1 + tail) * r.high * (1.0 / n);
  return add(r, multiply(halve(multiply(r, r)), exact_sum(1, tail)));
}

[[gnu::noinline]] Wide __gpu_wide_expm1(Wide x) {
  int exponent;
  Wide r = reduced_expm1(x, &exponent);
  return exponent == 0 ? r : add(scale(add(r, wide(1)), exponent), wide(-1));
}

[[gnu::noinline]] double __gpu_scaled_exp(Wide factor, Wide x) {
  if (fabs(x.high) > 1000)
    return factor.high * (x.high > 0 ? HUGE_VAL : 0);
  int exponent;
  Wide r = reduced_expm1(x, &exponent);
  return ldexp(multiply(factor, add(r, wide(1))).high, exponent);
}

[[gnu::noinline]] Wide __gpu_wide_angle(Wide y, Wide x) {
  bool is_left = x.high < 0;
  if (is_left)
    x = negate(x);
  bool is_steep = y.high > x.high;
  Wide slope = is_steep ? divide(x, y) : divide(y, x);
  // Turning by an eighth of a circle keeps the slope below tan(pi/8), where the series converges quickly.
  bool is_turned = slope.high > M_SQRT2 - 1;
  if (is_turned)
    slope = divide(add(slope, wide(-1)), add(slope, wide(1)));
  Wide angle = multiply(slope, odd_series(negate(multiply(slope, slope)), 24));
  if (is_turned)
    angle = add(halve(halve(WIDE_PI)), angle);
  if (is_steep)
    angle = subtract(halve(WIDE_PI), angle);
  return is_left ? subtract(WIDE_PI, angle) : angle;
}
