#include "wide.h"

static const Wide EULER_GAMMA = {0x1.2788cfc6fb619p-1, -0x1.6cb90701fbfabp-58};
// These are Riemann's zeta(2) to zeta(8).
static const double ZETA[] = {1.6449340668482264, 1.2020569031595942, 1.0823232337111381, 1.03692775514337,
                              1.0173430619844492, 1.008349277381923,  1.0040773561979444};

// Taylor's series of lgamma(root + x), where the root is 1 or 2. There Stirling's series would cancel to nothing.
static double near_root(double root, double x) {
  double tail = 0;
  for (int n = 8; n >= 2; n--)
    tail = (ZETA[n - 2] - (root - 1)) / n - tail * x;
  // Adding zero turns -0 into the +0 that C asks for at the roots.
  return multiply(add(subtract(wide(root - 1), EULER_GAMMA), wide(tail * x)), wide(x)).high + 0.0;
}

[[gnu::weak]] double lgamma_r(double x, int *sign) {
  *sign = x == 0 && signbit(x) ? -1 : 1;
  if (isnan(x))
    return x;
  if (x <= 0 && trunc(x) == x)
    return HUGE_VAL;
  if (x > 0x1p1000)
    return x * (log(x) - 1);
  double root = __builtin_rint(x);
  if ((root == 1 || root == 2) && fabs(x - root) < 0x1p-8)
    return near_root(root, x - root);
  return __gpu_wide_lgamma(x, sign).high;
}
