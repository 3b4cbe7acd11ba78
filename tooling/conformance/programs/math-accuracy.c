// Runs on the host, linked with the math that we add to the libc. The host's long double functions are the judge.
// It prints each function's worst error in units in the last place, which is infinite for a wrong special value.
#define _GNU_SOURCE
#include <complex.h>
#include <dlfcn.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SAMPLES = 20000 };

static const double SPECIAL[] = {0, 0.5, 1, 1.5, 2, 3, 171, 172, 710, 1e18, DBL_TRUE_MIN, DBL_MIN, DBL_MAX, INFINITY, NAN};
enum { SPECIAL_COUNT = 2 * sizeof SPECIAL / sizeof *SPECIAL };

static double special(int index) { return index % 2 ? -SPECIAL[index / 2] : SPECIAL[index / 2]; }

// Small, moderate and extreme magnitudes, and numbers just beside the integers, where functions have zeros and poles.
static double sample(void) {
  double x = 2 * drand48() - 1;
  switch (lrand48() % 5) {
  case 0: return x;
  case 1: return 8 * x;
  case 2: return 200 * x;
  case 3: return lrand48() % 5 - 2 + ldexp(x, -(lrand48() % 52));
  default: return ldexp(x, lrand48() % 2098 - 1074);
  }
}

static double ulps(double ours, long double exact, double smallest_scale) {
  double rounded = exact;
  if (isnan(rounded) || isnan(ours))
    return isnan(rounded) && isnan(ours) ? 0 : INFINITY;
  if (isinf(rounded) || (exact == 0 && smallest_scale == 0))
    return ours == rounded && !signbit(ours) == !signbit(rounded) ? 0 : INFINITY;
  return fabsl(ours - exact) / fmaxl(ldexpl(1, ilogb(fmax(fabs(rounded), smallest_scale)) - 52L), DBL_TRUE_MIN);
}

#define MEASURE(name, arguments, smallest_scale) \
  { \
    double worst = 0; \
    for (int n = 0; n < SAMPLES; n++) { \
      int is_special = n < SPECIAL_COUNT * SPECIAL_COUNT; \
      double x = is_special ? special(n % SPECIAL_COUNT) : sample(); \
      [[maybe_unused]] double y = is_special ? special(n / SPECIAL_COUNT) : sample(); \
      worst = fmax(worst, ulps(name arguments, name##l arguments, smallest_scale)); \
    } \
    printf(#name " %.2f\n", worst); \
  }

// The error of a complex result is measured against its modulus. Half of the arguments lie on an axis.
#define MEASURE_COMPLEX(name) \
  { \
    long double complex (*judge)(long double complex) = dlsym(RTLD_NEXT, #name "l"); \
    double worst = 0; \
    for (int n = 0; n < SAMPLES; n++) { \
      double x = 8 * drand48() - 4, y = 8 * drand48() - 4; \
      double complex z = CMPLX(n % 4 == 0 ? copysign(0, x) : x, n % 4 == 1 ? copysign(0, y) : y); \
      long double complex exact = judge(z), difference = name(z) - exact; \
      double error = hypotl(__real__ difference, __imag__ difference) / cabs(exact) / DBL_EPSILON; \
      worst = isnan(error) ? INFINITY : fmax(worst, error); \
    } \
    printf(#name " %.2f\n", worst); \
  }

int main(void) {
  MEASURE(acos, (x), 0)
  MEASURE(acosh, (x), 0)
  MEASURE(asin, (x), 0)
  MEASURE(asinh, (x), 0)
  MEASURE(atan, (x), 0)
  MEASURE(atan2, (x, y), 0)
  MEASURE(atanh, (x), 0)
  MEASURE(cosh, (x), 0)
  MEASURE(erf, (x), 0)
  MEASURE(erfc, (x), 0)
  // Near its zeros below -2, lgamma is accurate only in absolute terms.
  MEASURE(lgamma, (x), x < -2 ? 0x1p-10 : 0)
  MEASURE(pow, (x, y), 0)
  MEASURE(sinh, (x), 0)
  MEASURE(tanh, (x), 0)
  MEASURE(tgamma, (x), 0)
  MEASURE_COMPLEX(cacos)
  MEASURE_COMPLEX(cacosh)
  MEASURE_COMPLEX(casin)
  MEASURE_COMPLEX(casinh)
  MEASURE_COMPLEX(catan)
  MEASURE_COMPLEX(catanh)
  MEASURE_COMPLEX(ccos)
  MEASURE_COMPLEX(ccosh)
  MEASURE_COMPLEX(cexp)
  MEASURE_COMPLEX(clog)
  MEASURE_COMPLEX(csin)
  MEASURE_COMPLEX(csinh)
  MEASURE_COMPLEX(csqrt)
  MEASURE_COMPLEX(ctan)
  MEASURE_COMPLEX(ctanh)
}
