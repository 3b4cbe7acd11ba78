#include "wide.h"

[[gnu::weak]] double asinh(double x) {
  if (!isfinite(x) || fabs(x) < NEGLIGIBLE)
    return x;
  Wide size = wide(fabs(x));
  if (size.high > 1 / NEGLIGIBLE)
    return copysign(add(__gpu_wide_log(size), WIDE_LN2).high, x);
  return copysign(__gpu_wide_log(add(size, square_root(add(exact_product(x, x), wide(1))))).high, x);
}
