// The few operations on a wave that differ between the vendors.
#pragma once
#include <stdbool.h>
#include <stdint.h>

#ifdef __AMDGPU__

#define KERNEL __attribute__((amdgpu_kernel, visibility("protected")))

static inline uint32_t wave_size(void) { return __builtin_amdgcn_wavefrontsize(); }
static inline uint32_t lane_id(void) {
  return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
}
static inline uint64_t ballot(uint64_t lanes, bool vote) { return lanes & __builtin_amdgcn_ballot_w64(vote); }
static inline uint64_t active_lanes(void) { return ballot(~0ull, true); }
static inline uint32_t from_first_lane(uint64_t lanes, uint32_t value) {
  return __builtin_amdgcn_readfirstlane(value);
}
static inline void sync_lanes(uint64_t lanes) { __builtin_amdgcn_wave_barrier(); }
static inline void system_fence(void) { __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, ""); }
static inline void pause_briefly(void) { __builtin_amdgcn_s_sleep(2); }
static inline _Noreturn void end_wave(void) { __builtin_amdgcn_endpgm(); }

#else

#define KERNEL __attribute__((nvptx_kernel, visibility("protected")))

static inline uint32_t wave_size(void) { return 32; }
static inline uint32_t lane_id(void) { return __nvvm_read_ptx_sreg_laneid(); }
static inline uint64_t ballot(uint64_t lanes, bool vote) { return __nvvm_vote_ballot_sync(lanes, vote); }
static inline uint64_t active_lanes(void) { return __nvvm_activemask(); }
static inline uint32_t from_first_lane(uint64_t lanes, uint32_t value) {
  return __nvvm_shfl_sync_idx_i32(lanes, value, __builtin_ctzll(lanes), 31);
}
static inline void sync_lanes(uint64_t lanes) { __nvvm_bar_warp_sync(lanes); }
static inline void system_fence(void) { __nvvm_membar_sys(); }
static inline void pause_briefly(void) { __asm__ volatile("nanosleep.u32 64;"); }
static inline _Noreturn void end_wave(void) {
  __asm__ volatile("exit;" ::: "memory");
  __builtin_unreachable();
}

#endif

// What the loader looks up by name.
#define EXPORTED __attribute__((used, visibility("protected")))

static inline bool is_first_lane(uint64_t lanes) { return lane_id() == (uint32_t)__builtin_ctzll(lanes); }
