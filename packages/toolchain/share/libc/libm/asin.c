#include "wide.h"

[[gnu::weak]] double asin(double x) {
  if (!(fabs(x) <= 1))
    return NAN;
  if (fabs(x) < NEGLIGIBLE)
    return x;
  return copysign(__gpu_wide_angle(wide(fabs(x)), square_root(subtract(wide(1), exact_product(x, x)))).high, x);
}
