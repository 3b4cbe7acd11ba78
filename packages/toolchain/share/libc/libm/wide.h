// Arithmetic on pairs of doubles, which carry about 106 bits. With that much room a function can be computed by its
// textbook formula and rounded once. Nothing here handles infinities or NaN: the callers deal with those first.
#pragma once

#include <math.h>

// The value is `high + low`, and `high` is that sum rounded to a double.
typedef struct {
  double high, low;
} Wide;

static const Wide WIDE_LN2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const Wide WIDE_PI = {0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53};

// Below this, x * x is lost beside 1.
static const double NEGLIGIBLE = 0x1p-28;

static inline Wide wide(double x) { return (Wide){x, 0}; }
static inline Wide negate(Wide x) { return (Wide){-x.high, -x.low}; }
static inline Wide halve(Wide x) { return (Wide){x.high / 2, x.low / 2}; }
static inline Wide scale(Wide x, int exponent) { return (Wide){ldexp(x.high, exponent), ldexp(x.low, exponent)}; }

static inline Wide exact_sum(double a, double b) {
  double sum = a + b, part_of_b = sum - a;
  return (Wide){sum, (a - (sum - part_of_b)) + (b - part_of_b)};
}

static inline Wide exact_product(double a, double b) { return (Wide){a * b, __builtin_fma(a, b, -(a * b))}; }

static inline Wide add(Wide a, Wide b) {
  Wide sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + (a.low + b.low));
}

static inline Wide subtract(Wide a, Wide b) { return add(a, negate(b)); }

static inline Wide multiply(Wide a, Wide b) {
  Wide product = exact_product(a.high, b.high);
  return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static inline Wide divide(Wide a, Wide b) {
  double quotient = a.high / b.high;
  return exact_sum(quotient, subtract(a, multiply(b, wide(quotient))).high / b.high);
}

static inline Wide square_root(Wide x) {
  if (x.high == 0)
    return x;
  double root = __builtin_sqrt(x.high);
  return exact_sum(root, subtract(x, exact_product(root, root)).high / (2 * root));
}

// The natural logarithm of a positive number, to about 70 bits.
Wide __gpu_wide_log(Wide x);
// e^x - 1, to about 57 bits, for x up to 700.
Wide __gpu_wide_expm1(Wide x);
// `factor` * e^x as a double, which overflows and underflows only if the result does.
double __gpu_scaled_exp(Wide factor, Wide x);
// The angle of the point (x, y), where y is not negative and the two are not both zero.
Wide __gpu_wide_angle(Wide y, Wide x);
// The logarithm of the magnitude of gamma(x), for an x that is no pole and is below 2^1000.
Wide __gpu_wide_lgamma(double x, int *sign);
// erf(x) for x from 0 to ERF_SERIES_END, and erfc(x) from there on.
static const double ERF_SERIES_END = 3;
Wide __gpu_wide_erf(double x);
double __gpu_erfc_tail(double x);
