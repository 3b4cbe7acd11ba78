#include "wide.h"

[[gnu::weak]] double cosh(double x) {
  if (isnan(x))
    return x;
  if (fabs(x) > 40)
    return __gpu_scaled_exp(wide(0.5), wide(fabs(x)));
  Wide e = add(__gpu_wide_expm1(wide(fabs(x))), wide(1));
  return add(e, divide(wide(1), e)).high / 2;
}
