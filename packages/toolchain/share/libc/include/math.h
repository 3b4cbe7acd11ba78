#ifndef __GPU_MATH_H
#define __GPU_MATH_H

#ifndef HUGE_VALL
#define HUGE_VALL __builtin_huge_vall()
#endif

#if !defined(M_PI) && !defined(__STRICT_ANSI__)
#define M_E 2.718281828459045
#define M_LOG2E 1.4426950408889634
#define M_LOG10E 0.4342944819032518
#define M_LN2 0.6931471805599453
#define M_LN10 2.302585092994046
#define M_PI 3.141592653589793
#define M_PI_2 1.5707963267948966
#define M_PI_4 0.7853981633974483
#define M_1_PI 0.3183098861837907
#define M_2_PI 0.6366197723675814
#define M_2_SQRTPI 1.1283791670955126
#define M_SQRT2 1.4142135623730951
#define M_SQRT1_2 0.7071067811865476
#endif

/* In C++ these are functions, which libc++ declares. */
#ifndef __cplusplus
#ifndef fpclassify
#define fpclassify(x) __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, x)
#endif
#ifndef isnan
#define isfinite(x) __builtin_isfinite(x)
#define isinf(x) __builtin_isinf(x)
#define isnan(x) __builtin_isnan(x)
#define signbit(x) __builtin_signbit(x)
#endif
#ifndef isnormal
#define isnormal(x) __builtin_isnormal(x)
#endif
#ifndef isunordered
#define isgreater(x, y) __builtin_isgreater(x, y)
#define isgreaterequal(x, y) __builtin_isgreaterequal(x, y)
#define isless(x, y) __builtin_isless(x, y)
#define islessequal(x, y) __builtin_islessequal(x, y)
#define islessgreater(x, y) __builtin_islessgreater(x, y)
#define isunordered(x, y) __builtin_isunordered(x, y)
#endif
#endif

__BEGIN_C_DECLS

double acos(double) __NOEXCEPT;
double acosh(double) __NOEXCEPT;
double asin(double) __NOEXCEPT;
double asinh(double) __NOEXCEPT;
double atan(double) __NOEXCEPT;
double atan2(double, double) __NOEXCEPT;
double atanh(double) __NOEXCEPT;
double cosh(double) __NOEXCEPT;
double erf(double) __NOEXCEPT;
double erfc(double) __NOEXCEPT;
double lgamma(double) __NOEXCEPT;
double pow(double, double) __NOEXCEPT;
double scalbln(double, long) __NOEXCEPT;
double sinh(double) __NOEXCEPT;
double tanh(double) __NOEXCEPT;
double tgamma(double) __NOEXCEPT;
double lgamma_r(double, int *) __NOEXCEPT;
float acoshf(float) __NOEXCEPT;
float erfcf(float) __NOEXCEPT;
float lgammaf(float) __NOEXCEPT;
float scalblnf(float, long) __NOEXCEPT;
float tgammaf(float) __NOEXCEPT;

long double acosl(long double) __NOEXCEPT;
long double acoshl(long double) __NOEXCEPT;
long double asinl(long double) __NOEXCEPT;
long double asinhl(long double) __NOEXCEPT;
long double atanl(long double) __NOEXCEPT;
long double atan2l(long double, long double) __NOEXCEPT;
long double atanhl(long double) __NOEXCEPT;
long double cbrtl(long double) __NOEXCEPT;
long double ceill(long double) __NOEXCEPT;
long double copysignl(long double, long double) __NOEXCEPT;
long double cosl(long double) __NOEXCEPT;
long double coshl(long double) __NOEXCEPT;
long double erfl(long double) __NOEXCEPT;
long double erfcl(long double) __NOEXCEPT;
long double expl(long double) __NOEXCEPT;
long double exp2l(long double) __NOEXCEPT;
long double expm1l(long double) __NOEXCEPT;
long double fabsl(long double) __NOEXCEPT;
long double fdiml(long double, long double) __NOEXCEPT;
long double floorl(long double) __NOEXCEPT;
long double fmal(long double, long double, long double) __NOEXCEPT;
long double fmaxl(long double, long double) __NOEXCEPT;
long double fminl(long double, long double) __NOEXCEPT;
long double fmodl(long double, long double) __NOEXCEPT;
long double frexpl(long double, int *) __NOEXCEPT;
long double hypotl(long double, long double) __NOEXCEPT;
int ilogbl(long double) __NOEXCEPT;
long double ldexpl(long double, int) __NOEXCEPT;
long double lgammal(long double) __NOEXCEPT;
long long llrintl(long double) __NOEXCEPT;
long long llroundl(long double) __NOEXCEPT;
long double logl(long double) __NOEXCEPT;
long double log10l(long double) __NOEXCEPT;
long double log1pl(long double) __NOEXCEPT;
long double log2l(long double) __NOEXCEPT;
long double logbl(long double) __NOEXCEPT;
long lrintl(long double) __NOEXCEPT;
long lroundl(long double) __NOEXCEPT;
long double modfl(long double, long double *) __NOEXCEPT;
long double nanl(const char *) __NOEXCEPT;
long double nearbyintl(long double) __NOEXCEPT;
long double nextafterl(long double, long double) __NOEXCEPT;
long double nexttowardl(long double, long double) __NOEXCEPT;
long double powl(long double, long double) __NOEXCEPT;
long double remainderl(long double, long double) __NOEXCEPT;
long double remquol(long double, long double, int *) __NOEXCEPT;
long double rintl(long double) __NOEXCEPT;
long double roundl(long double) __NOEXCEPT;
long double scalblnl(long double, long) __NOEXCEPT;
long double scalbnl(long double, int) __NOEXCEPT;
long double sinl(long double) __NOEXCEPT;
long double sinhl(long double) __NOEXCEPT;
long double sqrtl(long double) __NOEXCEPT;
long double tanl(long double) __NOEXCEPT;
long double tanhl(long double) __NOEXCEPT;
long double tgammal(long double) __NOEXCEPT;
long double truncl(long double) __NOEXCEPT;

__END_C_DECLS

#endif
