#include "wide.h"

static const Wide HALF_LOG_2PI = {0x1.d67f1c864beb5p-1, -0x1.65b5a1b7ff5dfp-55};
static const Wide INVERSE_SQRT_PI = {0x1.20dd750429b6dp-1, 0x1.1ae3a914fed80p-57};

// Stirling's series, after gamma(x + 1) = x gamma(x) has raised x to where that is accurate.
static Wide log_gamma_of_positive(Wide x) {
  Wide product = wide(1);
  for (; x.high < 16; x = add(x, wide(1)))
    product = multiply(product, x);
  // These are B(2n) / (2n (2n - 1)), of the Bernoulli numbers, from n = 8 down to 2.
  static const double COEFFICIENTS[] = {
      -3617.0 / 122400, 1.0 / 156, -691.0 / 360360, 1.0 / 1188, -1.0 / 1680, 1.0 / 1260, -1.0 / 360};
  double inverse_square = 1 / x.high / x.high, tail = 0;
  for (int n = 0; n < 7; n++)
    tail = (tail + COEFFICIENTS[n]) * inverse_square;
  Wide series = divide(add(divide(wide(1), wide(12)), wide(tail)), x);
  Wide leading = subtract(multiply(add(x, wide(-0.5)), __gpu_wide_log(x)), x);
  return subtract(add(leading, add(HALF_LOG_2PI, series)), __gpu_wide_log(product));
}

// sin(pi x) / (pi x), for x from -1/2 to 1/2.
static Wide sinc(double x) {
  Wide angle = multiply(WIDE_PI, wide(x)), square = multiply(angle, angle), sum = wide(1);
#pragma nounroll
  for (int n = 13; n >= 1; n--)
    sum = subtract(wide(1), divide(multiply(sum, square), wide(2 * n * (2 * n + 1))));
  return sum;
}

[[gnu::noinline]] Wide __gpu_wide_lgamma(double x, int *sign) {
  *sign = x > 0 || fmod(floor(x), 2) == 0 ? 1 : -1;
  // Euler's reflection is gamma(x) gamma(1 - x) = pi / sin(pi x). It also keeps a tiny x out of the product above.
  bool is_reflected = x < 0.5;
  Wide logarithm = log_gamma_of_positive(is_reflected ? exact_sum(1, -x) : wide(x));
  if (!is_reflected)
    return logarithm;
  double offset = fabs(x - __builtin_rint(x));
  return negate(add(logarithm, add(__gpu_wide_log(wide(offset)), __gpu_wide_log(sinc(offset)))));
}

// Taylor's series alternates, but a Wide has bits to spare for what cancels.
[[gnu::noinline]] Wide __gpu_wide_erf(double x) {
  Wide minus_square = exact_product(x, -x), power = wide(1), sum = wide(1);
  for (int n = 1; fabs(power.high) > 0x1p-72; n++) {
    power = divide(multiply(power, minus_square), wide(n));
    sum = add(sum, divide(power, wide(2 * n + 1)));
  }
  return multiply(multiply(sum, INVERSE_SQRT_PI), wide(2 * x));
}

// Laplace's continued fraction.
[[gnu::noinline]] double __gpu_erfc_tail(double x) {
  if (x > 28)
    return 0;
  double denominator = x;
#pragma nounroll
  for (int n = 48; n >= 2; n--)
    denominator = x + 0.5 * n / denominator;
  return __gpu_scaled_exp(divide(INVERSE_SQRT_PI, exact_sum(x, 0.5 / denominator)), exact_product(x, -x));
}
