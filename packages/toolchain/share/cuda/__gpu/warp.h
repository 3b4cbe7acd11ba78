/*
 * Votes, shuffles, matches and reductions within a warp. The lanes of an AMD wave run in step, so those that a mask
 * names are already together and nothing waits for them. The mask still limits whose values count.
 */

static constexpr int warpSize = 32;

__GPU_DEVICE unsigned __gpu_lane() { return __builtin_amdgcn_mbcnt_lo(~0u, 0); }

__GPU_DEVICE void __syncwarp(unsigned mask = ~0u) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

__GPU_DEVICE unsigned __ballot_sync(unsigned mask, int condition) {
  return __builtin_amdgcn_ballot_w32(condition != 0) & mask;
}
__GPU_DEVICE unsigned __activemask() { return __ballot_sync(~0u, 1); }
__GPU_DEVICE int __any_sync(unsigned mask, int condition) { return __ballot_sync(mask, condition) != 0; }
__GPU_DEVICE int __all_sync(unsigned mask, int condition) { return __ballot_sync(mask, !condition) == 0; }
__GPU_DEVICE int __uni_sync(unsigned mask, int condition) {
  return __all_sync(mask, condition) | !__any_sync(mask, condition);
}

/* The value, of any type, that `lane` holds. */
template <class T> __GPU_DEVICE T __gpu_shuffle(T value, unsigned lane) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof(T));
  for (int &word : words) word = __builtin_amdgcn_ds_bpermute(lane * 4, word);
  __builtin_memcpy((void *)&value, words, sizeof(T));
  return value;
}

/* A `width` below 32 splits the warp into segments. A lane with no source in reach keeps its own value. */
#define __GPU_SHUFFLES(T)                                                                                  \
  __GPU_DEVICE T __shfl_sync(unsigned mask, T value, int source, int width = warpSize) {                   \
    return __gpu_shuffle(value, (__gpu_lane() & -width) | (source & (width - 1)));                         \
  }                                                                                                        \
  __GPU_DEVICE T __shfl_up_sync(unsigned mask, T value, unsigned distance, int width = warpSize) {         \
    unsigned lane = __gpu_lane(), step = distance % warpSize;                                              \
    return __gpu_shuffle(value, (lane & (width - 1)) >= step ? lane - step : lane);                        \
  }                                                                                                        \
  __GPU_DEVICE T __shfl_down_sync(unsigned mask, T value, unsigned distance, int width = warpSize) {       \
    unsigned lane = __gpu_lane(), source = lane + distance % warpSize;                                     \
    return __gpu_shuffle(value, source <= (lane | (width - 1)) ? source : lane);                           \
  }                                                                                                        \
  __GPU_DEVICE T __shfl_xor_sync(unsigned mask, T value, int bits, int width = warpSize) {                 \
    unsigned lane = __gpu_lane(), source = (lane ^ bits) % warpSize;                                       \
    return __gpu_shuffle(value, source <= (lane | (width - 1)) ? source : lane);                           \
  }                                                                                                        \
  __GPU_DEVICE T __shfl(T value, int source, int width = warpSize) {                                       \
    return __shfl_sync(~0u, value, source, width);                                                         \
  }                                                                                                        \
  __GPU_DEVICE T __shfl_up(T value, unsigned distance, int width = warpSize) {                             \
    return __shfl_up_sync(~0u, value, distance, width);                                                    \
  }                                                                                                        \
  __GPU_DEVICE T __shfl_down(T value, unsigned distance, int width = warpSize) {                           \
    return __shfl_down_sync(~0u, value, distance, width);                                                  \
  }                                                                                                        \
  __GPU_DEVICE T __shfl_xor(T value, int bits, int width = warpSize) { return __shfl_xor_sync(~0u, value, bits, width); }

/* The lanes of `mask` whose values have the same bits as this lane's. */
template <class T> __GPU_DEVICE unsigned __gpu_match(unsigned mask, T value) {
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  unsigned same = 0;
  for (unsigned rest = mask & __activemask(); rest; rest &= rest - 1)
    if (__gpu_shuffle(bits, __builtin_ctz(rest)) == bits) same |= rest & -rest;
  return same;
}

#define __GPU_WARP_FUNCTIONS(T)                                                                     \
  __GPU_SHUFFLES(T)                                                                                 \
  __GPU_DEVICE unsigned __match_any_sync(unsigned mask, T value) { return __gpu_match(mask, value); } \
  __GPU_DEVICE unsigned __match_all_sync(unsigned mask, T value, int *allSame) {                    \
    *allSame = __gpu_match(mask, value) == (mask & __activemask());                                 \
    return *allSame ? mask : 0;                                                                     \
  }

__GPU_WARP_FUNCTIONS(int)
__GPU_WARP_FUNCTIONS(unsigned)
__GPU_WARP_FUNCTIONS(long)
__GPU_WARP_FUNCTIONS(unsigned long)
__GPU_WARP_FUNCTIONS(long long)
__GPU_WARP_FUNCTIONS(unsigned long long)
__GPU_WARP_FUNCTIONS(float)
__GPU_WARP_FUNCTIONS(double)

/* Combines the values of the lanes of `mask` in order, and gives each of them the result. */
template <class T, class Combine> __GPU_DEVICE T __gpu_reduce(unsigned mask, T value, Combine combine) {
  unsigned rest = mask & __activemask();
  T result = __gpu_shuffle(value, __builtin_ctz(rest));
  while (rest &= rest - 1) result = combine(result, __gpu_shuffle(value, __builtin_ctz(rest)));
  return result;
}

#define __GPU_REDUCTION(name, T, combined)                          \
  __GPU_DEVICE T __reduce_##name##_sync(unsigned mask, T value) {   \
    return __gpu_reduce(mask, value, [](T a, T b) -> T { return combined; }); \
  }

__GPU_REDUCTION(add, int, (unsigned)a + b)
__GPU_REDUCTION(add, unsigned, a + b)
__GPU_REDUCTION(min, int, min(a, b))
__GPU_REDUCTION(min, unsigned, min(a, b))
__GPU_REDUCTION(max, int, max(a, b))
__GPU_REDUCTION(max, unsigned, max(a, b))
__GPU_REDUCTION(and, unsigned, a & b)
__GPU_REDUCTION(or, unsigned, a | b)
__GPU_REDUCTION(xor, unsigned, a ^ b)

/* The votes of CUDA before release 9, which had no masks. */
__GPU_DEVICE unsigned __ballot(int condition) { return __ballot_sync(~0u, condition); }
__GPU_DEVICE int __any(int condition) { return __any_sync(~0u, condition); }
__GPU_DEVICE int __all(int condition) { return __all_sync(~0u, condition); }
