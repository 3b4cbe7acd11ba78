#include "wide.h"

[[gnu::weak]] double tgamma(double x) {
  if (x == 0)
    return 1 / x;
  if (isnan(x) || (x < 0 && trunc(x) == x))
    return NAN;
  if (x > 172)
    return HUGE_VAL;
  int sign;
  Wide logarithm = __gpu_wide_lgamma(x, &sign);
  return __gpu_scaled_exp(wide(sign), logarithm);
}
