#include "wide.h"

[[gnu::weak]] double acos(double x) {
  if (!(fabs(x) <= 1))
    return NAN;
  return __gpu_wide_angle(square_root(subtract(wide(1), exact_product(x, x))), wide(x)).high;
}
