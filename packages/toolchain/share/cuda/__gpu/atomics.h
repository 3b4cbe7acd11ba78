/* Atomic functions and fences. Each comes in three scopes: the device, _block and _system. The atomics are relaxed. */

#define __GPU_ATOMIC(name, builtin, scope, T) \
  __GPU_DEVICE T name(T *address, T value) { return builtin(address, value, __ATOMIC_RELAXED, scope); }

#define __GPU_ATOMIC_CAS(name, scope, T)                                                                          \
  __GPU_DEVICE T name(T *address, T expected, T value) {                                                          \
    __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED, scope);   \
    return expected;                                                                                              \
  }

#define __GPU_INTEGER_ATOMICS(suffix, scope, T)                      \
  __GPU_ATOMIC(atomicAdd##suffix, __hip_atomic_fetch_add, scope, T)  \
  __GPU_ATOMIC(atomicSub##suffix, __hip_atomic_fetch_sub, scope, T)  \
  __GPU_ATOMIC(atomicMin##suffix, __hip_atomic_fetch_min, scope, T)  \
  __GPU_ATOMIC(atomicMax##suffix, __hip_atomic_fetch_max, scope, T)  \
  __GPU_ATOMIC(atomicAnd##suffix, __hip_atomic_fetch_and, scope, T)  \
  __GPU_ATOMIC(atomicOr##suffix, __hip_atomic_fetch_or, scope, T)    \
  __GPU_ATOMIC(atomicXor##suffix, __hip_atomic_fetch_xor, scope, T)  \
  __GPU_ATOMIC(atomicExch##suffix, __hip_atomic_exchange, scope, T)  \
  __GPU_ATOMIC_CAS(atomicCAS##suffix, scope, T)

/* Programs often define the overloads that CUDA lacks, such as atomicMax of floats, so there are no more than it has. */
#define __GPU_SCOPE(suffix, scope, scopeName)                                            \
  __GPU_INTEGER_ATOMICS(suffix, scope, int)                                              \
  __GPU_INTEGER_ATOMICS(suffix, scope, unsigned)                                         \
  __GPU_INTEGER_ATOMICS(suffix, scope, unsigned long long)                               \
  __GPU_ATOMIC(atomicMin##suffix, __hip_atomic_fetch_min, scope, long long)              \
  __GPU_ATOMIC(atomicMax##suffix, __hip_atomic_fetch_max, scope, long long)              \
  __GPU_ATOMIC(atomicAnd##suffix, __hip_atomic_fetch_and, scope, long long)              \
  __GPU_ATOMIC(atomicOr##suffix, __hip_atomic_fetch_or, scope, long long)                \
  __GPU_ATOMIC(atomicXor##suffix, __hip_atomic_fetch_xor, scope, long long)              \
  __GPU_ATOMIC(atomicAdd##suffix, __hip_atomic_fetch_add, scope, float)                  \
  __GPU_ATOMIC(atomicExch##suffix, __hip_atomic_exchange, scope, float)                  \
  __GPU_DEVICE unsigned atomicInc##suffix(unsigned *address, unsigned limit) {           \
    return __builtin_amdgcn_atomic_inc32(address, limit, __ATOMIC_RELAXED, scopeName);   \
  }                                                                                      \
  __GPU_DEVICE unsigned atomicDec##suffix(unsigned *address, unsigned limit) {           \
    return __builtin_amdgcn_atomic_dec32(address, limit, __ATOMIC_RELAXED, scopeName);   \
  }                                                                                      \
  __GPU_DEVICE void __threadfence##suffix() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, scopeName); }

__GPU_SCOPE(, __HIP_MEMORY_SCOPE_AGENT, "agent")
__GPU_SCOPE(_block, __HIP_MEMORY_SCOPE_WORKGROUP, "workgroup")
__GPU_SCOPE(_system, __HIP_MEMORY_SCOPE_SYSTEM, "")

__GPU_ATOMIC_CAS(atomicCAS, __HIP_MEMORY_SCOPE_AGENT, unsigned short)

/* Programs for older GPUs define this one themselves. */
#if __CUDA_ARCH_LIST__ >= 600
__GPU_ATOMIC(atomicAdd, __hip_atomic_fetch_add, __HIP_MEMORY_SCOPE_AGENT, double)
__GPU_ATOMIC(atomicAdd_block, __hip_atomic_fetch_add, __HIP_MEMORY_SCOPE_WORKGROUP, double)
__GPU_ATOMIC(atomicAdd_system, __hip_atomic_fetch_add, __HIP_MEMORY_SCOPE_SYSTEM, double)
#endif
