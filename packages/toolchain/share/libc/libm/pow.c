#include "wide.h"

[[gnu::weak]] double pow(double x, double y) {
  if (y == 0 || x == 1)
    return 1;
  if (isnan(x) || isnan(y))
    return x + y;
  bool is_integer = trunc(y) == y, is_odd = is_integer && trunc(y / 2) != y / 2;
  double sign = signbit(x) && is_odd ? -1 : 1, base = fabs(x);
  if (x < 0 && isfinite(x) && !is_integer)
    return NAN;
  if (base == 1)
    return sign;
  if (base == 0 || isinf(base) || fabs(y) > 0x1p100)
    return sign * ((base > 1) == (y > 0) ? HUGE_VAL : 0);
  return __gpu_scaled_exp(wide(sign), multiply(__gpu_wide_log(wide(base)), wide(y)));
}
