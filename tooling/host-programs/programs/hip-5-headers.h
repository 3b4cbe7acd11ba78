// Lets HIP 5.2's headers link with ROCm 6's device libraries, which no longer have the function behind its fences.
#include <hip/hip_runtime.h>

extern "C" __device__ __attribute__((weak)) void __atomic_work_item_fence(__cl_mem_fence_flags, __memory_order,
                                                                          __memory_scope scope) {
  if (scope == __memory_scope_work_group) __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup");
  else __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "");
}
