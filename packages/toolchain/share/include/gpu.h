/* Threads, shared memory, barriers, shuffles and votes, for C and C++ on AMD and NVIDIA GPUs. */
#pragma once

#if !defined(__AMDGPU__) && !defined(__NVPTX__)
#error "<gpu.h> is for code that is compiled for a GPU, as by gpu cc"
#endif

/* Without debug information of their own, these functions are reported as the line that calls them. */
#define __GPU_INLINE static __inline__ __attribute__((always_inline, nodebug, unused))

#ifdef __AMDGPU__
#define __GPU_BY_VENDOR(amd, nvidia) amd
#else
#define __GPU_BY_VENDOR(amd, nvidia) nvidia
#endif

#ifdef __cplusplus
#define __GPU_UNMANGLED extern "C"
#else
#define __GPU_UNMANGLED
#endif

/* Kernels and shared memory */

/** Marks a function that the host can launch by its name: `GPU_KERNEL void scale(float *values)`. */
#define GPU_KERNEL \
  __GPU_UNMANGLED __attribute__((__GPU_BY_VENDOR(amdgpu_kernel, nvptx_kernel), visibility("protected")))

/**
 * Declares a variable of which each block has one copy, uninitialised: `GPU_SHARED int tile[64];`.
 * Its address needs a cast to become an ordinary pointer: `(int *)tile`.
 */
#define GPU_SHARED static __attribute__((address_space(3), loader_uninitialized))

extern __attribute__((address_space(3), aligned(16))) char __gpu_dynamic_shared[];

/** The shared memory whose size the launch gives, as with `--shared-bytes`. It is aligned to 16 bytes. */
__GPU_INLINE void *gpu_dynamic_shared(void) { return (void *)__gpu_dynamic_shared; }

/* Where a thread is */

/**
 * Defines these functions for one axis. Those of the x axis have no suffix, and the others end in `_y` and `_z`.
 *
 *   gpu_thread_in_block()   this thread's index in its block    gpu_block_size()     threads in a block
 *   gpu_block_id()          this block's index in the grid      gpu_block_count()    blocks in the grid
 *   gpu_thread_id()         this thread's index in the grid     gpu_thread_count()   threads in the grid
 */
#define __GPU_AXIS(axis, suffix)                                                                           \
  __GPU_INLINE unsigned gpu_thread_in_block##suffix(void) {                                                \
    return __GPU_BY_VENDOR(__builtin_amdgcn_workitem_id_##axis, __nvvm_read_ptx_sreg_tid_##axis)();        \
  }                                                                                                        \
  __GPU_INLINE unsigned gpu_block_size##suffix(void) {                                                     \
    return __GPU_BY_VENDOR(__builtin_amdgcn_workgroup_size_##axis, __nvvm_read_ptx_sreg_ntid_##axis)();    \
  }                                                                                                        \
  __GPU_INLINE unsigned gpu_block_id##suffix(void) {                                                       \
    return __GPU_BY_VENDOR(__builtin_amdgcn_workgroup_id_##axis, __nvvm_read_ptx_sreg_ctaid_##axis)();     \
  }                                                                                                        \
  __GPU_INLINE unsigned gpu_thread_count##suffix(void) {                                                   \
    return __GPU_BY_VENDOR(__builtin_amdgcn_grid_size_##axis(),                                            \
                           __nvvm_read_ptx_sreg_nctaid_##axis() * gpu_block_size##suffix());               \
  }                                                                                                        \
  __GPU_INLINE unsigned gpu_block_count##suffix(void) {                                                    \
    return __GPU_BY_VENDOR(gpu_thread_count##suffix() / gpu_block_size##suffix(),                          \
                           __nvvm_read_ptx_sreg_nctaid_##axis());                                          \
  }                                                                                                        \
  __GPU_INLINE unsigned gpu_thread_id##suffix(void) {                                                      \
    return gpu_block_id##suffix() * gpu_block_size##suffix() + gpu_thread_in_block##suffix();              \
  }

__GPU_AXIS(x, )
__GPU_AXIS(y, _y)
__GPU_AXIS(z, _z)

/** The lanes in a wave, which NVIDIA calls a warp: 32 or 64. */
__GPU_INLINE unsigned gpu_wave_size(void) { return __GPU_BY_VENDOR(__builtin_amdgcn_wavefrontsize(), 32); }

/** This thread's index in its wave. */
__GPU_INLINE unsigned gpu_lane_id(void) {
  return __GPU_BY_VENDOR(__builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)),
                         __nvvm_read_ptx_sreg_laneid());
}

/* Barriers and fences */

/** Waits for all threads of the block. Each then sees what the others wrote before they arrived. */
__GPU_INLINE void gpu_barrier(void) {
#ifdef __AMDGPU__
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
#else
  __syncthreads();
#endif
}

/** Keeps this thread's earlier accesses before its later ones, as the threads of its block see them. */
__GPU_INLINE void gpu_fence_block(void) {
  __GPU_BY_VENDOR(__builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"), __nvvm_membar_cta());
}

/** Keeps this thread's earlier accesses before its later ones, as all threads of the GPU see them. */
__GPU_INLINE void gpu_fence_device(void) {
  __GPU_BY_VENDOR(__builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"), __nvvm_membar_gl());
}

/* Votes and shuffles. Every lane of the wave must make the same call, since NVIDIA's lanes wait for each other. */

/** A mask with one bit for each lane whose `condition` holds. Lane 0 has the lowest bit. */
__GPU_INLINE __UINT64_TYPE__ gpu_ballot(int condition) {
  return __GPU_BY_VENDOR(__builtin_amdgcn_ballot_w64(condition != 0), __nvvm_vote_ballot_sync(~0u, condition != 0));
}

/** Whether `condition` holds in any lane. */
__GPU_INLINE int gpu_any(int condition) { return gpu_ballot(condition) != 0; }

/** Whether `condition` holds in every lane. */
__GPU_INLINE int gpu_all(int condition) { return gpu_ballot(!condition) == 0; }

#ifdef __AMDGPU__
__GPU_INLINE int __gpu_shuffle_word(int word, unsigned lane) {
#if defined(__GFX10__) || defined(__GFX11__)
  /* In a wave of 64, these generations permute each half by itself. So each lane's word is read in turn. */
  if (gpu_wave_size() == 64) {
    int source, result = 0;
    for (source = 0; source < 64; source++) {
      int offered = __builtin_amdgcn_readlane(word, source);
      result = lane == (unsigned)source ? offered : result;
    }
    return result;
  }
#endif
  return __builtin_amdgcn_ds_bpermute(lane * 4, word);
}
#else
__GPU_INLINE int __gpu_shuffle_word(int word, unsigned lane) { return __nvvm_shfl_sync_idx_i32(~0u, word, lane, 31); }
#endif

__GPU_INLINE void __gpu_shuffle_bytes(void *value, unsigned size, unsigned lane) {
  unsigned offset, source = lane < gpu_wave_size() ? lane : gpu_lane_id();
  for (offset = 0; offset < size; offset += 4) {
    unsigned length = size - offset < 4 ? size - offset : 4;
    int word = 0;
    __builtin_memcpy(&word, (char *)value + offset, length);
    word = __gpu_shuffle_word(word, source);
    __builtin_memcpy((char *)value + offset, &word, length);
  }
}

/** The `value` of another lane, which may be a number, a pointer or a struct. A lane outside the wave means this one. */
#define gpu_shuffle(value, lane)                                   \
  __extension__({                                                  \
    __auto_type __gpu_value = (value);                             \
    __gpu_shuffle_bytes(&__gpu_value, sizeof __gpu_value, (lane)); \
    __gpu_value;                                                   \
  })

/** The `value` of the lane that is `distance` below this one. */
#define gpu_shuffle_up(value, distance) gpu_shuffle(value, gpu_lane_id() - (distance))

/** The `value` of the lane that is `distance` above this one. */
#define gpu_shuffle_down(value, distance) gpu_shuffle(value, gpu_lane_id() + (distance))

/** The `value` of the lane whose index differs from this one's in `bits`. */
#define gpu_shuffle_xor(value, bits) gpu_shuffle(value, gpu_lane_id() ^ (bits))
