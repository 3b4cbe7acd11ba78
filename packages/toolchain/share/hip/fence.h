/* The barriers and fences of HIP 5's headers call a function that ROCm 6's device libraries no longer have. */
#ifdef __HIP__
#pragma clang system_header

#define __GPU_FENCE_IN(scope)                                                             \
  (order == __ATOMIC_RELEASE   ? __builtin_amdgcn_fence(__ATOMIC_RELEASE, scope)          \
   : order == __ATOMIC_ACQUIRE ? __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, scope)          \
                               : __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, scope))

/* HIP declares it with types of its own, so it is given that name only as a symbol. */
__attribute__((device)) void __gpu_fence(unsigned flags, int order, int scope) __asm__("__atomic_work_item_fence");

__attribute__((device, always_inline, nodebug)) inline void __gpu_fence(unsigned flags, int order, int scope) {
  if (scope == __OPENCL_MEMORY_SCOPE_WORK_GROUP) __GPU_FENCE_IN("workgroup");
  else if (scope == __OPENCL_MEMORY_SCOPE_DEVICE) __GPU_FENCE_IN("agent");
  else __GPU_FENCE_IN("");
}
#endif
