#ifndef __GPU_COMPLEX_H
#define __GPU_COMPLEX_H

#include <__llvm-libc-common.h>

#ifndef __cplusplus
#define complex _Complex
#define _Complex_I (__extension__ 1.0iF)
#define I _Complex_I
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#define CMPLXL(x, y) __builtin_complex((long double)(x), (long double)(y))
#endif

#define __GPU_DECLARE_COMPLEX(real, suffix) \
  real cabs##suffix(real _Complex) __NOEXCEPT; \
  real carg##suffix(real _Complex) __NOEXCEPT; \
  real cimag##suffix(real _Complex) __NOEXCEPT; \
  real creal##suffix(real _Complex) __NOEXCEPT; \
  real _Complex cacos##suffix(real _Complex) __NOEXCEPT; \
  real _Complex cacosh##suffix(real _Complex) __NOEXCEPT; \
  real _Complex casin##suffix(real _Complex) __NOEXCEPT; \
  real _Complex casinh##suffix(real _Complex) __NOEXCEPT; \
  real _Complex catan##suffix(real _Complex) __NOEXCEPT; \
  real _Complex catanh##suffix(real _Complex) __NOEXCEPT; \
  real _Complex ccos##suffix(real _Complex) __NOEXCEPT; \
  real _Complex ccosh##suffix(real _Complex) __NOEXCEPT; \
  real _Complex cexp##suffix(real _Complex) __NOEXCEPT; \
  real _Complex clog##suffix(real _Complex) __NOEXCEPT; \
  real _Complex conj##suffix(real _Complex) __NOEXCEPT; \
  real _Complex cproj##suffix(real _Complex) __NOEXCEPT; \
  real _Complex csin##suffix(real _Complex) __NOEXCEPT; \
  real _Complex csinh##suffix(real _Complex) __NOEXCEPT; \
  real _Complex csqrt##suffix(real _Complex) __NOEXCEPT; \
  real _Complex ctan##suffix(real _Complex) __NOEXCEPT; \
  real _Complex ctanh##suffix(real _Complex) __NOEXCEPT; \
  real _Complex cpow##suffix(real _Complex, real _Complex) __NOEXCEPT;

__BEGIN_C_DECLS

__GPU_DECLARE_COMPLEX(float, f)
__GPU_DECLARE_COMPLEX(double, )
__GPU_DECLARE_COMPLEX(long double, l)

__END_C_DECLS

#endif
