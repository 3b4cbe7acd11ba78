#include "wide.h"

[[gnu::weak]] double atan2(double y, double x) {
  if (isnan(x) || isnan(y))
    return x + y;
  if (isinf(x) || isinf(y)) {
    x = copysign(isinf(x) ? 1 : 0, x);
    y = copysign(isinf(y) ? 1 : 0, y);
  }
  if (y == 0)
    return copysign(signbit(x) ? M_PI : 0, y);
  if (x > 0 && fabs(y / x) < NEGLIGIBLE)
    return y / x;
  // Only the ratio matters, and near 1 the low parts can neither overflow nor underflow.
  int exponent;
  frexp(fmax(fabs(x), fabs(y)), &exponent);
  return copysign(__gpu_wide_angle(wide(ldexp(fabs(y), -exponent)), wide(ldexp(x, -exponent))).high, y);
}
