#include "wide.h"

[[gnu::weak]] double erfc(double x) {
  if (isnan(x))
    return x;
  double size = fabs(x);
  if (size >= ERF_SERIES_END)
    return x > 0 ? __gpu_erfc_tail(size) : 2 - __gpu_erfc_tail(size);
  Wide erf_of_size = __gpu_wide_erf(size);
  return add(wide(1), x > 0 ? negate(erf_of_size) : erf_of_size).high;
}
