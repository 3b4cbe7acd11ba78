// Prints a checksum of what each function of half and bfloat16 gives for awkward inputs.
// Compiled as CUDA it computes on the device. Compiled as C++ it computes on the host, which NVIDIA's headers can do too.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#ifndef __CUDACC__
#define ANYWHERE
#else
#define ANYWHERE __host__ __device__
#endif

constexpr int PAIRS = 256;

/** NaNs differ in their sign and payload, which nothing promises. */
ANYWHERE unsigned bits(float x) {
  unsigned result = 1;
  if (x == x) memcpy(&result, &x, sizeof x);
  return result;
}
ANYWHERE unsigned bits(__half2 pair) { return bits(pair.x) * 3 + bits(pair.y); }
ANYWHERE unsigned bits(__nv_bfloat162 pair) { return bits(pair.x) * 3 + bits(pair.y); }

#define OF_EITHER(X, x, y, pair)                                                                                   \
  X(x + y) X(x - y) X(x * y) X(__hdiv(x, y)) X(-x) X(__habs(x)) X(__hmin(x, y)) X(__hmax(x, y)) X(x == y)          \
  X(x != y) X(x < y) X(__hne(x, y)) X(__hge(x, y)) X(__hltu(x, y)) X(__hisinf(x)) X(__hisnan(x))                   \
  X(__hmul2(pair, __lowhigh2highlow(pair))) X(__hgt2(pair, __lowhigh2highlow(pair))) X(__hbeq2(pair, pair))        \
  X(pair != __lowhigh2highlow(pair)) X(__high2float(pair))

#define ROUNDED(X, name) X(name##_rn(f)) X(name##_rz(f)) X(name##_rd(f)) X(name##_ru(f))

#define CASES(X)                                                                                                   \
  ROUNDED(X, __float2half) ROUNDED(X, __float2bfloat16) X(__double2half(d)) X(__double2bfloat16(d))                \
  X(__half(index * 131)) X(__nv_bfloat16(index * 131)) X(__half_as_ushort(__float2half(index)))                    \
  OF_EITHER(X, h, i, halves) OF_EITHER(X, m, n, bfloats)

#define NAME(expression) #expression,
#define STORE(expression) *results++ = bits(expression);

const char *const NAMES[] = {CASES(NAME)};
constexpr int COUNT = sizeof NAMES / sizeof *NAMES;

ANYWHERE void compute(int index, unsigned *results) {
  const double reals[] = {0,    0.1,    0.5,   -1.5,           2.5,   1.00048828125001, -1.00390625001, 65519.9,
                          -7e4, 3.1e-8, 2.2e9, -1234.56789012, 1e-39, -1e300,           INFINITY,       NAN};
  double d = reals[index % 16];
  float f = d, g = reals[index / 16];
  __half h = f, i = g;
  __nv_bfloat16 m = f, n = g;
  __half2 halves = __floats2half2_rn(f, g);
  __nv_bfloat162 bfloats = __halves2bfloat162(m, n);
  CASES(STORE)
}

#ifdef __CUDACC__
__managed__ unsigned results[PAIRS][COUNT];
__global__ void computeEach() { compute(threadIdx.x, results[threadIdx.x]); }

void computeAll() {
  computeEach<<<1, PAIRS>>>();
  cudaDeviceSynchronize();
}
#else
unsigned results[PAIRS][COUNT];

void computeAll() {
  for (int index = 0; index < PAIRS; index++) compute(index, results[index]);
}
#endif

int main() {
  computeAll();
  for (int row = 0; row < COUNT; row++) {
    unsigned checksum = 0;
    for (int index = 0; index < PAIRS; index++) checksum = (checksum ^ checksum >> 13 ^ results[index][row]) * 0x9e3779b1 + 1;
    printf("%08x %s\n", checksum, NAMES[row]);
  }
}
