// Calls CUDA's device functions on awkward inputs, and prints a checksum of each one's results.
// intrinsics.txt is what this prints when nvcc builds it with -arch=sm_90 and an NVIDIA GPU runs it.
// With an argument, it prints every result instead, which shows where two GPUs differ.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

namespace cg = cooperative_groups;
typedef unsigned long long u64;

constexpr int THREADS = 256;

__constant__ unsigned WORDS[16] = {0,          1,          31,         32,         33,         0x7fffffff, 0x80000000, 0xffffffff,
                                   0x00800000, 0x00ffffff, 0x01000001, 0x12345678, 0xfedcba98, 0x80808080, 0xfffffffd, 0x7654};
__constant__ double REALS[16] = {0,    -0.0,   0.5,    -1.5,           2.5,  1.00048828125001, -1.00390625001, 65519.9,
                                 -7e4, 3.1e-8, 2.2e9, -1234.56789012, 1e19, -1e300,           INFINITY,       NAN};

/** NaNs differ between GPUs in their sign and payload, which nothing promises. */
__device__ u64 bits(double x) { return x != x ? 1 : __double_as_longlong(x); }
__device__ u64 bits(float x) { return bits((double)x); }
__device__ u64 bits(__half x) { return bits(__half2float(x)); }
__device__ u64 bits(__nv_bfloat16 x) { return bits(__bfloat162float(x)); }
__device__ u64 bits(__half2 x) { return bits(x.x) + (bits(x.y) >> 32); }
__device__ u64 bits(__nv_bfloat162 x) { return bits(x.x) + (bits(x.y) >> 32); }
template <class T> __device__ u64 bits(T x) { return x; }

/** Applies an atomic function to a variable of this thread's, and gives both what it returned and what it left. */
template <class T, class Apply> __device__ u64 atomically(u64 *cell, T first, Apply apply) {
  *(T *)cell = first;
  u64 returned = bits(apply((T *)cell));
  return returned * 3 + bits(*(T *)cell);
}

#define ROUNDED(X, name, x) X(name##_rn(x)) X(name##_rz(x)) X(name##_rd(x)) X(name##_ru(x))
#define ATOMIC(X, T, first, call) X(atomically<T>(cell, first, [=](T *p) { return call; }))
#define ODD_LANES(value) (t % 2 ? (value) : 0)

#define NARROW(X, x, y, pair)                                                                                       \
  X(x + y) X(x - y) X(x * y) X(__hdiv(x, y)) X(__hfma(x, y, x)) X(-x) X(__habs(x)) X(__hmin(x, y)) X(__hmax(x, y))  \
  X(x == y) X(x != y) X(x < y) X(__hne(x, y)) X(__hge(x, y)) X(__hltu(x, y)) X(__hisinf(x)) X(__hisnan(x))          \
  X(hfloor(x)) X(hrint(x)) X(hsqrt(x)) X(__hadd2(pair, __lowhigh2highlow(pair))) X(__hfma2(pair, pair, pair))       \
  X(__hgt2(pair, __lowhigh2highlow(pair))) X(__hbeq2(pair, pair)) X(__high2float(pair))                             \
  X(__shfl_xor_sync(~0u, pair, 1))

#define CASES(X)                                                                                                    \
  X(__popc(a)) X(__popcll(wide)) X(__clz(a)) X(__clzll(wide)) X(__ffs(a)) X(__ffsll(wide)) X(__brev(a))             \
  X(__brevll(wide)) X(__fns(a, b % 32, t % 7 - 3)) X(__mulhi(a, b)) X(__umulhi(a, b)) X(__mul64hi(wide, ~wide))     \
  X(__umul64hi(wide, ~wide)) X(__mul24(a, b)) X(__umul24(a, b)) X(__hadd((int)a, (int)b)) X(__rhadd(a, b))          \
  X(__uhadd(a, b)) X(__urhadd(a, b)) X(__sad(a, b, t)) X(__usad(a, b, t)) X(__funnelshift_l(a, t, b))               \
  X(__funnelshift_lc(a, t, b)) X(__funnelshift_r(a, t, b)) X(__funnelshift_rc(a, t, b)) X(__byte_perm(a, ~a, b))    \
  X(__dp4a((int)a, (int)b, t)) X(__dp4a(a, b, 1u)) X(min((int)a, b)) X(max((int)a, (int)b)) X(llmin(wide, a))       \
  X(max(f, e)) X(min(f, g)) X(__saturatef(f)) X(__fadd_rn(__fmul_rn(f, g), -f * g)) X(__fmaf_rn(f, g, f))           \
  X(f / g) X(sqrtf(f)) X(fmod(d, e)) X(lroundf(fminf(fabsf(f), 1e9f))) X(__double2hiint(fmax(d, 1.0)))              \
  X(__hiloint2double(a, b)) X(__uint_as_float(a))                                                                   \
  ROUNDED(X, __float2int, f) ROUNDED(X, __float2uint, f) ROUNDED(X, __float2ll, f) ROUNDED(X, __float2ull, f)       \
  ROUNDED(X, __double2int, d) ROUNDED(X, __double2uint, d) ROUNDED(X, __double2ll, d) ROUNDED(X, __double2ull, d)   \
  ROUNDED(X, __int2float, a) ROUNDED(X, __uint2float, a) ROUNDED(X, __double2float, d) ROUNDED(X, __ll2float, wide) \
  ROUNDED(X, __ull2double, wide) ROUNDED(X, __float2half, f) ROUNDED(X, __float2bfloat16, f)                        \
  ROUNDED(X, __half2int, h) X(__half2ushort_rz(h)) X(__double2half(d)) X(__double2bfloat16(d))                      \
  X(__int2half_rn(a)) X(__uint2bfloat16_rn(a)) NARROW(X, h, i, halves) NARROW(X, m, n, bfloats)                     \
  X(__shfl_sync(~0u, t, b)) X(__shfl_sync(~0u, d, t / 3, 8)) X(__shfl_up_sync(~0u, wide, t / 32 * 5))               \
  X(__shfl_up_sync(~0u, t, 3, 8)) X(__shfl_down_sync(~0u, f, t / 32 * 5)) X(__shfl_down_sync(~0u, t, 3, 4))         \
  X(__shfl_xor_sync(~0u, t, t / 32 * 5)) X(__shfl_xor_sync(~0u, t, 9, 8)) X(__ballot_sync(~0u, a > b))              \
  X(ODD_LANES(__ballot_sync(0xaaaaaaaa, a > b))) X(__any_sync(~0u, a == b + 1)) X(__all_sync(~0u, b > 31))          \
  X(__uni_sync(~0u, b > 32)) X(__match_any_sync(~0u, a % 5)) X(__match_any_sync(~0u, fabs(d)))                      \
  X(__match_all_sync(~0u, b > 32, &same) + same) X(__reduce_add_sync(~0u, a)) X(__reduce_min_sync(~0u, (int)a))     \
  X(ODD_LANES(__reduce_max_sync(0xaaaaaaaa, a ^ b))) X(__reduce_xor_sync(~0u, a * b))                               \
  X(__syncthreads_count(a > b)) X(__syncthreads_and(t < 255)) X(__syncthreads_or(t == 255))                         \
  X(tile.thread_rank() + 100 * tile.meta_group_rank() + 10000 * tile.meta_group_size()) X(tile.shfl(t, 3))          \
  X(tile.shfl_down(d, 2)) X(tile.shfl_up(t, 2)) X(tile.shfl_xor(t, 5)) X(tile.ballot(a > b)) X(tile.any(a == b))    \
  X(tile.match_any(a % 3)) X(cg::reduce(tile, a, cg::plus<unsigned>())) X(cg::reduce(tile, t, cg::greater<int>()))  \
  X(cg::inclusive_scan(tile, t)) X(cg::exclusive_scan(tile, a)) X(side.size() * 100 + side.thread_rank())           \
  X(side.shfl(t, 0)) X(side.shfl_up(t, 1)) X(side.ballot(t % 2)) X(cg::inclusive_scan(side, t))                     \
  X(cg::tiled_partition(block, 4).thread_rank()) X(cg::this_grid().thread_rank() + cg::this_grid().size())          \
  ATOMIC(X, int, a, atomicSub(p, b)) ATOMIC(X, int, a, atomicMin_block(p, b))                                       \
  ATOMIC(X, unsigned, a, atomicMax_system(p, b)) ATOMIC(X, unsigned, a, atomicInc(p, b))                            \
  ATOMIC(X, unsigned, a, atomicDec_block(p, b)) ATOMIC(X, unsigned, a, atomicCAS(p, b, 7))                          \
  ATOMIC(X, unsigned short, a, atomicCAS(p, b, 7)) ATOMIC(X, u64, wide, atomicAdd(p, ~wide * 3))                    \
  ATOMIC(X, u64, wide, atomicXor(p, a)) ATOMIC(X, long long, wide, atomicMax(p, a))                                 \
  ATOMIC(X, float, f, atomicAdd(p, g)) ATOMIC(X, float, f, atomicExch(p, g)) ATOMIC(X, double, d, atomicAdd(p, e))  \
  ATOMIC(X, __half, h, atomicAdd(p, i)) ATOMIC(X, __half2, halves, atomicAdd(p, halves))                            \
  ATOMIC(X, double, d, __ldg(p) + __ldcg(p)) X(__isShared(cell) + 2 * __isGlobal(cell))

#define NAME(...) #__VA_ARGS__,
#define STORE(...) *results = bits(__VA_ARGS__), results += THREADS;

const char *const NAMES[] = {CASES(NAME)};
constexpr int COUNT = sizeof NAMES / sizeof *NAMES;

__global__ void compute(u64 *results, u64 *cells) {
  int t = threadIdx.x, same;
  unsigned a = WORDS[t % 16], b = WORDS[t / 16];
  u64 wide = (u64)a << 32 | b, *cell = cells + t;
  double d = REALS[t % 16], e = REALS[t / 16];
  float f = d, g = e;
  __half h = f, i = g;
  __nv_bfloat16 m = f, n = g;
  __half2 halves = __floats2half2_rn(f, g);
  __nv_bfloat162 bfloats = __halves2bfloat162(m, n);
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
  cg::coalesced_group side = cg::binary_partition(cg::tiled_partition<32>(block), a > b);
  results += t;
  CASES(STORE)
}

int main(int argc, char **) {
  static u64 results[COUNT][THREADS];
  u64 *onDevice, *cells;
  cudaMalloc(&onDevice, sizeof results);
  cudaMalloc(&cells, sizeof results[0]);
  compute<<<1, THREADS>>>(onDevice, cells);
  if (cudaError_t status = cudaMemcpy(results, onDevice, sizeof results, cudaMemcpyDeviceToHost))
    return puts(cudaGetErrorName(status));
  for (int index = 0; index < COUNT; index++) {
    u64 checksum = 0;
    for (int t = 0; t < THREADS; t++) {
      checksum = (checksum ^ checksum >> 29 ^ results[index][t]) * 0x9e3779b97f4a7c15 + 1;
      if (argc > 1)
        printf("%s in thread %d: %llx\n", NAMES[index], t, results[index][t]);
    }
    printf("%08llx %s\n", checksum >> 32, NAMES[index]);
  }
}
