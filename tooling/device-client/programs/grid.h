// Where a thread is in the grid. Unlike those of <gpu.h>, these functions have debug information and can stay calls.
#pragma once

#ifdef __AMDGPU__
static inline unsigned block_id(void) { return __builtin_amdgcn_workgroup_id_x(); }
static inline unsigned thread_in_block(void) { return __builtin_amdgcn_workitem_id_x(); }
static inline unsigned block_size(void) { return __builtin_amdgcn_workgroup_size_x(); }
static inline unsigned thread_count(void) { return __builtin_amdgcn_grid_size_x(); }
#else
static inline unsigned block_id(void) { return __nvvm_read_ptx_sreg_ctaid_x(); }
static inline unsigned thread_in_block(void) { return __nvvm_read_ptx_sreg_tid_x(); }
static inline unsigned block_size(void) { return __nvvm_read_ptx_sreg_ntid_x(); }
static inline unsigned thread_count(void) { return __nvvm_read_ptx_sreg_nctaid_x() * block_size(); }
#endif

static inline unsigned thread_id(void) { return block_id() * block_size() + thread_in_block(); }
