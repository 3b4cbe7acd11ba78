#include "wide.h"

[[gnu::weak]] double tanh(double x) {
  if (!(fabs(x) >= NEGLIGIBLE))
    return x;
  if (fabs(x) > 20)
    return copysign(1, x);
  Wide e = __gpu_wide_expm1(wide(2 * fabs(x)));
  return copysign(divide(e, add(e, wide(2))).high, x);
}
