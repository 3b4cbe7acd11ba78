// On both vendors' GPUs a long double is a double.
#include <math.h>

#define UNARY(result, name) \
  [[gnu::weak]] result name##l(long double x) { return name(x); }
#define BINARY(name, second) \
  [[gnu::weak]] long double name##l(long double x, second y) { return name(x, y); }

UNARY(long double, acos)
UNARY(long double, acosh)
UNARY(long double, asin)
UNARY(long double, asinh)
UNARY(long double, atan)
UNARY(long double, atanh)
UNARY(long double, cbrt)
UNARY(long double, ceil)
UNARY(long double, cos)
UNARY(long double, cosh)
UNARY(long double, erf)
UNARY(long double, erfc)
UNARY(long double, exp)
UNARY(long double, exp2)
UNARY(long double, expm1)
UNARY(long double, fabs)
UNARY(long double, floor)
UNARY(int, ilogb)
UNARY(long double, lgamma)
UNARY(long long, llrint)
UNARY(long long, llround)
UNARY(long double, log)
UNARY(long double, log10)
UNARY(long double, log1p)
UNARY(long double, log2)
UNARY(long double, logb)
UNARY(long, lrint)
UNARY(long, lround)
UNARY(long double, nearbyint)
UNARY(long double, rint)
UNARY(long double, round)
UNARY(long double, sin)
UNARY(long double, sinh)
UNARY(long double, sqrt)
UNARY(long double, tan)
UNARY(long double, tanh)
UNARY(long double, tgamma)
UNARY(long double, trunc)

BINARY(atan2, long double)
BINARY(copysign, long double)
BINARY(fdim, long double)
BINARY(fmax, long double)
BINARY(fmin, long double)
BINARY(fmod, long double)
BINARY(frexp, int *)
BINARY(hypot, long double)
BINARY(ldexp, int)
BINARY(nextafter, long double)
BINARY(nexttoward, long double)
BINARY(pow, long double)
BINARY(remainder, long double)
BINARY(scalbln, long)
BINARY(scalbn, int)

[[gnu::weak]] long double fmal(long double x, long double y, long double z) { return fma(x, y, z); }
[[gnu::weak]] long double nanl(const char *payload) { return nan(payload); }
[[gnu::weak]] long double remquol(long double x, long double y, int *quotient) { return remquo(x, y, quotient); }

[[gnu::weak]] long double modfl(long double x, long double *whole) {
  double part;
  double fraction = modf(x, &part);
  *whole = part;
  return fraction;
}
