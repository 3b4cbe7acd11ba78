// Calls each function that some release of LLVM lacks or gets wrong. The host must print the same 13 digits.
#include <complex.h>
#include <math.h>
#include <stdio.h>

static void show_complex(double complex z) { printf("%.13g %.13g\n", creal(z), cimag(z)); }

int main(void) {
  static double (*const FUNCTIONS[])(double) = {acos, asin, atan, atanh, asinh, cosh, sinh, tanh, erf, erfc, lgamma, tgamma};
  for (volatile double x = -0.75; x < 1; x += 0.8125) {
    for (size_t index = 0; index < sizeof FUNCTIONS / sizeof *FUNCTIONS; index++)
      printf("%.13g ", FUNCTIONS[index](x));
    printf("%.13g %.13g %.13g %.13g\n", pow(x + 1, 1.7), atan2(x, -2), acosh(x + 2), erfc(x + 5));
    printf("%.5g %.5g %.5g %.13Lg\n", erfcf(x), tgammaf(x), lgammaf(x), powl(2, x));
    printf("%d %d %d %d\n", !!isnan(sqrt(x)), !!isfinite(x), !!signbit(x), fpclassify(x) == FP_NORMAL);

    double complex z = x + 2 * I, w = 1 - x * I;
    show_complex(z * w);
    show_complex(z / w);
    show_complex((float complex)z * (float complex)w);
    show_complex(cpow(z, w) + csqrt(z) + cabs(z) + catanh(z));
  }
  volatile double ten = 10;
  printf("%.0f %.0f %.13g\n", pow(ten, 15), tgamma(ten), M_PI);
}
