// These are right for finite arguments, on the branch cuts too. They do not give all of Annex G's results for
// infinities and NaN.
#include <complex.h>
#include <math.h>

static double complex times_i(double complex z) { return CMPLX(-cimag(z), creal(z)); }
static double complex over_i(double complex z) { return CMPLX(cimag(z), -creal(z)); }

[[gnu::weak]] double creal(double complex z) { return __real__ z; }
[[gnu::weak]] double cimag(double complex z) { return __imag__ z; }
[[gnu::weak]] double cabs(double complex z) { return hypot(creal(z), cimag(z)); }
[[gnu::weak]] double carg(double complex z) { return atan2(cimag(z), creal(z)); }
[[gnu::weak]] double complex conj(double complex z) { return CMPLX(creal(z), -cimag(z)); }

[[gnu::weak]] double complex cproj(double complex z) {
  return isinf(creal(z)) || isinf(cimag(z)) ? CMPLX(HUGE_VAL, copysign(0, cimag(z))) : z;
}

[[gnu::weak]] double complex cexp(double complex z) {
  double size = exp(creal(z)), angle = cimag(z);
  return angle == 0 ? CMPLX(size, angle) : CMPLX(size * cos(angle), size * sin(angle));
}

[[gnu::weak]] double complex clog(double complex z) {
  double large = fmax(fabs(creal(z)), fabs(cimag(z))), small = fmin(fabs(creal(z)), fabs(cimag(z)));
  // Near the unit circle, rounding the modulus would lose the small logarithm.
  bool is_near_circle = large > 0.5 && large < 2;
  return CMPLX(is_near_circle ? log1p(fma(small, small, (large - 1) * (large + 1))) / 2 : log(cabs(z)), carg(z));
}

[[gnu::weak]] double complex cpow(double complex z, double complex power) {
  if (z == 0 && (power == 0 || creal(power) > 0))
    return power == 0;
  return cexp(power * clog(z));
}

[[gnu::weak]] double complex csqrt(double complex z) {
  double x = creal(z), y = cimag(z);
  if (z == 0)
    return CMPLX(0, y);
  double large = sqrt(fabs(x) / 2 + hypot(x / 2, y / 2)), small = fabs(y) / (2 * large);
  return x >= 0 ? CMPLX(large, copysign(small, y)) : CMPLX(small, copysign(large, y));
}

[[gnu::weak]] double complex csinh(double complex z) {
  return CMPLX(sinh(creal(z)) * cos(cimag(z)), cosh(creal(z)) * sin(cimag(z)));
}

[[gnu::weak]] double complex ccosh(double complex z) {
  return CMPLX(cosh(creal(z)) * cos(cimag(z)), sinh(creal(z)) * sin(cimag(z)));
}

[[gnu::weak]] double complex ctanh(double complex z) {
  double x = creal(z), sine = sin(cimag(z)), cosine = cos(cimag(z));
  if (fabs(x) > 20)
    return CMPLX(copysign(1, x), 4 * sine * cosine * exp(-2 * fabs(x)));
  double hyperbolic = sinh(x), denominator = hyperbolic * hyperbolic + cosine * cosine;
  return CMPLX(hyperbolic * cosh(x) / denominator, sine * cosine / denominator);
}

// The inverses follow Kahan, who builds them from two square roots so that the sign of a zero picks the side of a cut.
[[gnu::weak]] double complex casin(double complex z) {
  double complex a = csqrt(CMPLX(1 - creal(z), -cimag(z))), b = csqrt(CMPLX(1 + creal(z), cimag(z)));
  return CMPLX(atan2(creal(z), creal(a * b)), asinh(cimag(conj(a) * b)));
}

[[gnu::weak]] double complex cacos(double complex z) {
  double complex a = csqrt(CMPLX(1 - creal(z), -cimag(z))), b = csqrt(CMPLX(1 + creal(z), cimag(z)));
  return CMPLX(2 * atan2(creal(a), creal(b)), asinh(cimag(conj(b) * a)));
}

[[gnu::weak]] double complex cacosh(double complex z) {
  double complex angle = cacos(z);
  return CMPLX(fabs(cimag(angle)), copysign(creal(angle), cimag(z)));
}

[[gnu::weak]] double complex catanh(double complex z) {
  double x = fabs(creal(z)), y = cimag(z), distance = hypot(1 - x, y);
  double real = log1p(4 * (x / distance) / distance) / 4;
  return CMPLX(copysign(real, creal(z)), atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2);
}

[[gnu::weak]] double complex csin(double complex z) { return over_i(csinh(times_i(z))); }
[[gnu::weak]] double complex ccos(double complex z) { return ccosh(times_i(z)); }
[[gnu::weak]] double complex ctan(double complex z) { return over_i(ctanh(times_i(z))); }
[[gnu::weak]] double complex casinh(double complex z) { return over_i(casin(times_i(z))); }
[[gnu::weak]] double complex catan(double complex z) { return over_i(catanh(times_i(z))); }

#define OTHER_PRECISIONS(kind, name) \
  [[gnu::weak]] float kind name##f(float complex z) { return name(z); } \
  [[gnu::weak]] long double kind name##l(long double complex z) { return name(z); }

OTHER_PRECISIONS(, cabs)
OTHER_PRECISIONS(, carg)
OTHER_PRECISIONS(, cimag)
OTHER_PRECISIONS(, creal)
OTHER_PRECISIONS(_Complex, cacos)
OTHER_PRECISIONS(_Complex, cacosh)
OTHER_PRECISIONS(_Complex, casin)
OTHER_PRECISIONS(_Complex, casinh)
OTHER_PRECISIONS(_Complex, catan)
OTHER_PRECISIONS(_Complex, catanh)
OTHER_PRECISIONS(_Complex, ccos)
OTHER_PRECISIONS(_Complex, ccosh)
OTHER_PRECISIONS(_Complex, cexp)
OTHER_PRECISIONS(_Complex, clog)
OTHER_PRECISIONS(_Complex, conj)
OTHER_PRECISIONS(_Complex, cproj)
OTHER_PRECISIONS(_Complex, csin)
OTHER_PRECISIONS(_Complex, csinh)
OTHER_PRECISIONS(_Complex, csqrt)
OTHER_PRECISIONS(_Complex, ctan)
OTHER_PRECISIONS(_Complex, ctanh)

[[gnu::weak]] float complex cpowf(float complex z, float complex power) { return cpow(z, power); }
[[gnu::weak]] long double complex cpowl(long double complex z, long double complex power) { return cpow(z, power); }
