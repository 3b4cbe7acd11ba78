#include <math.h>

[[gnu::weak]] float acoshf(float x) { return acosh(x); }
