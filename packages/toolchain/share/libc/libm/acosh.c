#include "wide.h"

[[gnu::weak]] double acosh(double x) {
  if (!(x >= 1))
    return NAN;
  if (isinf(x))
    return x;
  if (x > 1 / NEGLIGIBLE)
    return add(__gpu_wide_log(wide(x)), WIDE_LN2).high;
  return __gpu_wide_log(add(wide(x), square_root(add(exact_product(x, x), wide(-1))))).high;
}
