#include <math.h>

[[gnu::weak]] double lgamma(double x) {
  int sign;
  return lgamma_r(x, &sign);
}
