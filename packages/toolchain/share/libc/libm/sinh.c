#include "wide.h"

[[gnu::weak]] double sinh(double x) {
  if (!(fabs(x) >= NEGLIGIBLE))
    return x;
  if (fabs(x) > 40)
    return __gpu_scaled_exp(wide(copysign(0.5, x)), wide(fabs(x)));
  Wide e = __gpu_wide_expm1(wide(fabs(x)));
  return copysign(add(e, divide(e, add(e, wide(1)))).high / 2, x);
}
