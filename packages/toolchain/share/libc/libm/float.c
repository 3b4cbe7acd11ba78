// The functions of a float that LLVM lacks, by way of those of a double.
#include <math.h>

[[gnu::weak]] float erfcf(float x) { return erfc(x); }
[[gnu::weak]] float lgammaf(float x) { return lgamma(x); }
[[gnu::weak]] float tgammaf(float x) { return tgamma(x); }
