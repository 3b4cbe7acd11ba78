#include <limits.h>
#include <math.h>

// An exponent beyond an int overflows or underflows just as the nearest int does.
static int clamp(long exponent) { return exponent > INT_MAX ? INT_MAX : exponent < INT_MIN ? INT_MIN : exponent; }

[[gnu::weak]] double scalbln(double x, long exponent) { return scalbn(x, clamp(exponent)); }
[[gnu::weak]] float scalblnf(float x, long exponent) { return scalbnf(x, clamp(exponent)); }
