// Calls CUDA's device functions on awkward inputs, and compares each result with plain arithmetic on the host.
// It is ordinary CUDA, so nvcc builds it too, with -arch=sm_80 or later.
#include <algorithm>
#include <cfenv>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
#include <limits>

namespace cg = cooperative_groups;
typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;

constexpr int THREADS = 256;

/** Each thread has one pair of words and one pair of reals. */
struct Inputs {
  int t;
  u32 a, b;
  u64 wide;
  double d, e;
  float f, g;
};

Inputs at(int t) {
  const u32 words[] = {0,          1,          31,         32,         33,         0x7fffffff, 0x80000000, 0xffffffff,
                       0x00800000, 0x00ffffff, 0x01000001, 0x12345678, 0xfedcba98, 0x80808080, 0xfffffffd, 0x7654};
  const double reals[] = {0,    0.1,    0.5,   -1.5,           2.5,  1.00048828125001, -1.00390625001, 65519.9,
                          -7e4, 3.1e-8, 2.2e9, -1234.56789012, 1e19, -1e300,           INFINITY,       NAN};
  u32 a = words[t % 16], b = words[t / 16];
  double d = reals[t % 16], e = reals[t / 16];
  return {t, a, b, (u64)a << 32 | b, d, e, (float)d, (float)e};
}

/** NaNs differ in their sign and payload, which nothing promises. */
__host__ __device__ u64 bits(double x) {
  u64 result = 1;
  if (x == x) memcpy(&result, &x, sizeof x);
  return result;
}
__host__ __device__ u64 bits(float x) { return bits((double)x); }
template <class T> __host__ __device__ u64 bits(T x) { return sizeof x > 4 ? (u64)x : (u32)x; }

/* The host's side */

template <class To, class From> To rounded(int mode, From x) {
  volatile long double input = x;
  fesetround(mode);
  volatile To output = input;
  fesetround(FE_TONEAREST);
  return output;
}

/** PTX's cvt saturates. It makes NaN zero, unless a 64-bit type is involved. */
template <class To, class From> To clamped(long double whole) {
  if (whole != whole) return sizeof(To) == 4 && sizeof(From) == 4 ? 0 : To(1ull << (8 * sizeof(To) - 1));
  return std::clamp(whole, (long double)std::numeric_limits<To>::min(), (long double)std::numeric_limits<To>::max());
}

template <class T> T opaque(T x) { return *(volatile T *)&x; }

/** The sum of `term` for each k below `count`, and the same for the threads k of this one's group of `size`. */
#define SUM(count, term) [&] { u64 sum = 0; for (int k = 0; k < (count); k++) sum += (term); return sum; }()
#define OVER(size, term) SUM(size, [&](Inputs o) { return (u64)(term); }(at(t / (size) * (size) + k)))
#define SAME_SIDE ((o.a > o.b) == (a > b))

/* The device's side */

/** Applies an atomic function to a variable of this thread's. It must return the old value, and leave the new. */
template <class T, class Apply> __device__ u64 atomically(u64 *cell, T old, Apply apply) {
  *(T *)cell = old;
  bool returnsOld = bits(apply((T *)cell)) == bits(old);
  return returnsOld ? bits(*(T *)cell) : ~bits(*(T *)cell);
}

#define ATOMIC(X, T, old, call, left) X(atomically<T>(cell, old, [=](T *p) { return call; }), (T)(left))
#define TO_INTEGER(X, name, To, x)                                                                              \
  X(name##_rn(x), (clamped<To, decltype(x)>(rintl(x)))) X(name##_rz(x), (clamped<To, decltype(x)>(truncl(x))))  \
  X(name##_rd(x), (clamped<To, decltype(x)>(floorl(x)))) X(name##_ru(x), (clamped<To, decltype(x)>(ceill(x))))
#define TO_FLOAT(X, name, To, x)                                                                 \
  X(name##_rn(x), rounded<To>(FE_TONEAREST, x)) X(name##_rz(x), rounded<To>(FE_TOWARDZERO, x))   \
  X(name##_rd(x), rounded<To>(FE_DOWNWARD, x)) X(name##_ru(x), rounded<To>(FE_UPWARD, x))

/* Each row has what the device computes, and what the host expects. */
#define CASES(X)                                                                                              \
  X(__popc(a), SUM(32, a >> k & 1))                                                                           \
  X(__popcll(wide), SUM(64, wide >> k & 1))                                                                   \
  X(__clz(a), SUM(32, a >> k == 0))                                                                           \
  X(__clzll(wide), SUM(64, wide >> k == 0))                                                                   \
  X(__ffs(a), a ? 1 + SUM(31, a << (k + 1) == 0) : 0)                                                         \
  X(__ffsll(wide), wide ? 1 + SUM(63, wide << (k + 1) == 0) : 0)                                              \
  X(__brev(a), SUM(32, (a >> k & 1) << (31 - k)))                                                             \
  X(__brevll(wide), SUM(64, (wide >> k & 1) << (63 - k)))                                                     \
  X(__fns(0xaaaaaaaa, 4, t % 16 + 1), t % 16 < 14 ? 5 + t % 16 * 2 : -1)                                      \
  X(__fns(0xaaaaaaaa, 9, -1 - t % 8), t % 8 < 5 ? 9 - t % 8 * 2 : -1)                                         \
  X(__mulhi(a, b), (int)floorl((long double)(int)a * (int)b / 0x1p32))                                        \
  X(__umulhi(a, b), (u32)((long double)a * b / 0x1p32))                                                       \
  X(__mul64hi(wide, 1ll << 40), (i64)wide >> 24)                                                              \
  X(__umul64hi(wide, ~0ull), wide ? wide - 1 : 0)                                                             \
  X(__mul24(a, b), (u32)((int)(a << 8) >> 8) * ((int)(b << 8) >> 8))                                          \
  X(__umul24(a, b), (a << 8 >> 8) * (b << 8 >> 8))                                                            \
  X(__hadd((int)a, (int)b), (int)floor((int)a / 2.0 + (int)b / 2.0))                                          \
  X(__urhadd(a, b), (u32)ceil(a / 2.0 + b / 2.0))                                                             \
  X(__sad(a, b, t), (u32)(llabs((i64)(int)a - (int)b) + t))                                                   \
  X(__usad(a, b, t), (u32)(llabs((i64)a - b) + t))                                                            \
  X(__funnelshift_l(a, t, b), b % 32 ? (u32)t << b % 32 | a >> (32 - b % 32) : t)                             \
  X(__funnelshift_rc(a, t, b), b >= 32 ? t : b ? a >> b | (u32)t << (32 - b) : a)                             \
  X(__byte_perm(a, b, 0x0c37), b >> 24 | a >> 24 << 8 | (b & 255) << 16 | a << 24)                            \
  X(__dp4a((int)a, (int)b, t), (u32)(t + SUM(4, (signed char)(a >> 8 * k) * (signed char)(b >> 8 * k))))      \
  X(__dp4a(a, b, 1u), 1 + SUM(4, (a >> 8 * k & 255) * (b >> 8 * k & 255)))                                    \
  X(min((int)a, b), std::min(a, b))                                                                           \
  X(max((int)a, (int)b), std::max<int>(a, b))                                                                 \
  X(llmin(wide, a), std::min<i64>(wide, a))                                                                   \
  X(max(f, e), fmax((double)f, e))                                                                            \
  X(__fadd_rn(__fmul_rn(f, f), g), opaque(f * f) + g)                                                         \
  X(__fmaf_rn(f, f, g), fmaf(f, f, g))                                                                        \
  X(f / g, f / g)                                                                                             \
  X(sqrtf(f), sqrtf(f))                                                                                       \
  X(fmod(d, e), fmod(d, e))                                                                                   \
  X((float)pow(fabs(d), 0.3), (float)pow(fabs(d), 0.3))                                                       \
  X(__hiloint2double(__double2hiint(d), __double2loint(d)), d)                                                \
  X(__float_as_uint(1.0f + t), 0x3f800000 + ((int)log2(1 + t) - 1) * 0x800000 + (int)ldexp(1 + t, 23 - (int)log2(1 + t))) \
  TO_INTEGER(X, __float2int, int, f)                                                                          \
  TO_INTEGER(X, __float2uint, u32, f)                                                                         \
  TO_INTEGER(X, __float2ll, i64, f)                                                                           \
  TO_INTEGER(X, __double2int, int, d)                                                                         \
  TO_INTEGER(X, __double2ull, u64, d)                                                                         \
  TO_FLOAT(X, __int2float, float, (int)a)                                                                     \
  TO_FLOAT(X, __uint2float, float, a)                                                                         \
  TO_FLOAT(X, __double2float, float, d)                                                                       \
  TO_FLOAT(X, __ll2float, float, (i64)wide)                                                                   \
  TO_FLOAT(X, __ull2double, double, wide)                                                                     \
  X(__shfl_sync(~0u, t, b), t / 32 * 32 + b % 32)                                                             \
  X(__shfl_sync(~0u, d, t / 3, 8), at(t / 8 * 8 + t / 3 % 8).d)                                               \
  X(__shfl_up_sync(~0u, wide, 5), at(t % 32 < 5 ? t : t - 5).wide)                                            \
  X(__shfl_up_sync(~0u, t, 3, 8), t % 8 < 3 ? t : t - 3)                                                      \
  X(__shfl_down_sync(~0u, f, 17), at(t % 32 < 15 ? t + 17 : t).f)                                             \
  X(__shfl_down_sync(~0u, t, 3, 4), t % 4 ? t : t + 3)                                                        \
  X(__shfl_xor_sync(~0u, t, 21), t ^ 21)                                                                      \
  X(__shfl_xor_sync(~0u, t, 9, 8), t & 8 ? t ^ 9 : t)                                                         \
  X(__ballot_sync(~0u, a > b), OVER(32, u64(o.a > o.b) << k))                                                 \
  X(t % 2 ? __ballot_sync(0xaaaaaaaa, a > b) : 0, t % 2 * OVER(32, u64(k % 2 && o.a > o.b) << k))             \
  X(__any_sync(~0u, a == b + 1), OVER(32, o.a == o.b + 1) > 0)                                                \
  X(__all_sync(~0u, b > 31), OVER(32, o.b > 31) == 32)                                                        \
  X(__uni_sync(~0u, b > 31), OVER(32, o.b > 31) % 32 == 0)                                                    \
  X(__match_any_sync(~0u, wide % 5), OVER(32, u64(o.wide % 5 == wide % 5) << k))                              \
  X(__match_all_sync(~0u, b > 31, &same), OVER(32, o.b > 31) % 32 ? 0 : ~0u)                                  \
  X(__reduce_add_sync(~0u, a), (u32)OVER(32, o.a))                                                            \
  X(__reduce_min_sync(~0u, (int)a), 0x80000000)                                                               \
  X(t % 2 ? 0 : __reduce_max_sync(0x55555555, t), t % 2 ? 0 : t / 32 * 32 + 30)                               \
  X(__syncthreads_count(a > b), OVER(THREADS, o.a > o.b))                                                     \
  X(__syncthreads_and(t < 255), 0)                                                                            \
  X(__syncthreads_or(t == 255), 1)                                                                            \
  X(tile.thread_rank() + 100 * tile.meta_group_rank(), t % 8 + t / 8 * 100)                                   \
  X(tile.meta_group_size(), THREADS / 8)                                                                      \
  X(tile.shfl(t, 3), t / 8 * 8 + 3)                                                                           \
  X(tile.shfl_down(d, 2), at(t % 8 < 6 ? t + 2 : t).d)                                                        \
  X(tile.shfl_xor(t, 5), t ^ 5)                                                                               \
  X(tile.ballot(a > b), OVER(8, (o.a > o.b) << k))                                                            \
  X(tile.match_any(a % 3), OVER(8, (o.a % 3 == a % 3) << k))                                                  \
  X(cg::reduce(tile, a, cg::plus<u32>()), (u32)OVER(8, o.a))                                                  \
  X(cg::reduce(tile, t, cg::greater<int>()), t | 7)                                                           \
  X(cg::exclusive_scan(tile, a), (u32)OVER(8, o.t < t ? o.a : 0))                                             \
  X(side.size(), OVER(32, SAME_SIDE))                                                                         \
  X(side.thread_rank(), OVER(32, SAME_SIDE && o.t < t))                                                       \
  X(side.ballot(side.thread_rank() == 0), 1)                                                                  \
  X(cg::inclusive_scan(side, t), OVER(32, SAME_SIDE && o.t <= t ? o.t : 0))                                   \
  X(cg::tiled_partition(block, 4).thread_rank(), t % 4)                                                       \
  X(cg::this_grid().thread_rank() + cg::this_grid().size(), t + THREADS)                                      \
  ATOMIC(X, int, a, atomicSub(p, b), a - b)                                                                   \
  ATOMIC(X, int, a, atomicMin_block(p, b), std::min<int>(a, b))                                               \
  ATOMIC(X, u32, a, atomicMax_system(p, b), std::max(a, b))                                                   \
  ATOMIC(X, u32, a, atomicInc(p, b), a >= b ? 0 : a + 1)                                                      \
  ATOMIC(X, u32, a, atomicDec_block(p, b), a == 0 || a > b ? b : a - 1)                                       \
  ATOMIC(X, u32, a, atomicCAS(p, b, 7), a == b ? 7 : a)                                                       \
  ATOMIC(X, unsigned short, a, atomicCAS(p, b, 7), (a ^ b) & 0xffff ? a : 7)                                  \
  ATOMIC(X, u64, wide, atomicAdd(p, ~wide * 3), wide + ~wide * 3)                                             \
  ATOMIC(X, u64, wide, atomicXor(p, a), wide ^ a)                                                             \
  ATOMIC(X, i64, wide, atomicMax(p, a), std::max<i64>(wide, a))                                               \
  ATOMIC(X, float, f, atomicAdd(p, g), f + g)                                                                 \
  ATOMIC(X, float, f, atomicExch(p, g), g)                                                                    \
  ATOMIC(X, double, d, atomicAdd(p, e), d + e)                                                                \
  X(__ldg(&inputs[t].d) + __ldcg(&inputs[t].e), d + e)                                                        \
  X(__isShared(cell) + 2 * __isGlobal(cell), 2)

#define TAKE(from)                                                          \
  const Inputs in = from;                                                   \
  u32 a = in.a, b = in.b;                                                   \
  u64 wide = in.wide;                                                       \
  double d = in.d, e = in.e;                                                \
  float f = in.f, g = in.g
#define ONE(computed, expected) +1
#define STORE(computed, expected) *results = bits(computed), results += THREADS;
#define COMPARE(computed, expected) compare(#computed, t, results[row++][t], bits(expected));

constexpr int COUNT = 0 CASES(ONE);

__global__ void compute(const Inputs *inputs, u64 *results, u64 *cells) {
  int t = threadIdx.x, same;
  TAKE(inputs[t]);
  u64 *cell = cells + t;
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
  cg::coalesced_group side = cg::binary_partition(cg::tiled_partition<32>(block), a > b);
  results += t;
  CASES(STORE)
}

int wrong;

void compare(const char *name, int t, u64 computed, u64 expected) {
  if (computed != expected && wrong++ < 20) printf("%s in thread %d is %llx, not %llx\n", name, t, computed, expected);
}

int main() {
  Inputs *inputs;
  u64(*results)[THREADS], *cells;
  cudaMallocManaged(&inputs, THREADS * sizeof *inputs);
  cudaMallocManaged(&results, COUNT * sizeof *results);
  cudaMalloc(&cells, sizeof *results);
  for (int t = 0; t < THREADS; t++) inputs[t] = at(t);
  compute<<<1, THREADS>>>(inputs, *results, cells);
  cudaDeviceSynchronize();
  for (int t = 0; t < THREADS; t++) {
    TAKE(at(t));
    int row = 0;
    CASES(COMPARE)
  }
  printf("%d functions, %d wrong results\n", COUNT, wrong);
}
