#include "wide.h"

[[gnu::weak]] double atanh(double x) {
  if (!(fabs(x) < 1))
    return fabs(x) == 1 ? copysign(HUGE_VAL, x) : NAN;
  if (fabs(x) < NEGLIGIBLE)
    return x;
  return __gpu_wide_log(divide(exact_sum(1, x), exact_sum(1, -x))).high / 2;
}
