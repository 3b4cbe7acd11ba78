#include "wide.h"

[[gnu::weak]] double erf(double x) {
  if (isnan(x))
    return x;
  double size = fabs(x);
  return copysign(size < ERF_SERIES_END ? __gpu_wide_erf(size).high : 1 - __gpu_erfc_tail(size), x);
}
