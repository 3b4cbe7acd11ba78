#include <math.h>

[[gnu::weak]] double atan(double x) { return atan2(x, 1); }
