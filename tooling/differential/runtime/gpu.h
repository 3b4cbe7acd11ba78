// Older releases allow these attributes on OpenCL's kernels only.
#if __clang_major__ >= 22
#define KERNEL __attribute__((amdgpu_kernel, visibility("protected"), amdgpu_flat_work_group_size(1, THREADS)))
#define FEW_REGISTERS __attribute__((amdgpu_num_vgpr(48)))
#else
#define KERNEL __attribute__((amdgpu_kernel, visibility("protected")))
#define FEW_REGISTERS
#endif

#define SHARED static __attribute__((address_space(3), loader_uninitialized))

#define thread_id() ((u32)__builtin_amdgcn_workitem_id_x())
#define block_id() ((u32)__builtin_amdgcn_workgroup_id_x())
#define fma_f16 __builtin_fmaf16

#define COLLECTIVE static inline __attribute__((always_inline, convergent))

COLLECTIVE void barrier(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

COLLECTIVE u64 ballot(int active) {
#if WAVE == 64
  return __builtin_amdgcn_ballot_w64(active);
#else
  return __builtin_amdgcn_ballot_w32(active);
#endif
}

COLLECTIVE u32 rank_among(int active) {
  u64 mask = ballot(active);
  return __builtin_amdgcn_mbcnt_hi(mask >> 32, __builtin_amdgcn_mbcnt_lo(mask, 0));
}

COLLECTIVE u32 first_active(int active, u32 value) {
  return active ? __builtin_amdgcn_readfirstlane(value) : value;
}

COLLECTIVE u32 read_lane(u32 value, u32 lane) { return __builtin_amdgcn_readlane(value, lane % 32); }

// These stay within 32 lanes, since RDNA cannot permute across the halves of a wave64.
COLLECTIVE u32 gather(u32 value, u32 lane) {
  return __builtin_amdgcn_ds_bpermute(4 * ((thread_id() % WAVE & 32) | lane % 32), value);
}
COLLECTIVE u32 scatter_rotated(u32 value, u32 by) {
  return __builtin_amdgcn_ds_permute(4 * ((thread_id() % WAVE & 32) | (thread_id() + by) % 32), value);
}
#define swap_lanes(value, mask) ((u32)__builtin_amdgcn_ds_swizzle(value, (mask) << 10 | 31))

#define DPP(old, value, control) ((u32)__builtin_amdgcn_update_dpp((int)(old), (int)(value), control, 15, 15, 0))
#define quad_permute(value, picks) DPP(0, value, picks)
#define row_shift_left(old, value, by) DPP(old, value, 0x100 + (by))
#define row_shift_right(old, value, by) DPP(old, value, 0x110 + (by))
#define row_rotate_right(value, by) DPP(0, value, 0x120 + (by))
#define row_mirror(value) DPP(0, value, 0x140)
