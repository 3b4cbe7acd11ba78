/* The <<<grid, block>>> syntax, the variables that tell a thread where it is, and the barriers of a block. */

extern "C" {
/* Clang turns a launch into calls of these two. */
cudaError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes = 0, cudaStream_t stream = 0);
cudaError_t hipLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes,
                            cudaStream_t stream);

__device__ __attribute__((const)) size_t __ockl_get_num_groups(unsigned axis);
}

/* Each is an object whose x, y and z are computed when they are read. */
#define __GPU_COORDINATES(name, getX, getY, getZ)                                        \
  struct __gpu_##name {                                                                  \
    static __GPU_DEVICE unsigned __x() { return getX; }                                  \
    static __GPU_DEVICE unsigned __y() { return getY; }                                  \
    static __GPU_DEVICE unsigned __z() { return getZ; }                                  \
    __declspec(property(get = __x)) unsigned x;                                          \
    __declspec(property(get = __y)) unsigned y;                                          \
    __declspec(property(get = __z)) unsigned z;                                          \
    __GPU_DEVICE operator uint3() const { return {x, y, z}; }                            \
    __GPU_DEVICE operator dim3() const { return {x, y, z}; }                             \
  };                                                                                     \
  static constexpr __device__ __gpu_##name name {}

__GPU_COORDINATES(threadIdx, __builtin_amdgcn_workitem_id_x(), __builtin_amdgcn_workitem_id_y(),
                  __builtin_amdgcn_workitem_id_z());
__GPU_COORDINATES(blockIdx, __builtin_amdgcn_workgroup_id_x(), __builtin_amdgcn_workgroup_id_y(),
                  __builtin_amdgcn_workgroup_id_z());
__GPU_COORDINATES(blockDim, __builtin_amdgcn_workgroup_size_x(), __builtin_amdgcn_workgroup_size_y(),
                  __builtin_amdgcn_workgroup_size_z());
__GPU_COORDINATES(gridDim, __ockl_get_num_groups(0), __ockl_get_num_groups(1), __ockl_get_num_groups(2));

__GPU_DEVICE void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

__GPU_DEVICE int __syncthreads_count(int condition) {
  static __shared__ int count;
  bool isFirst = (threadIdx.x | threadIdx.y | threadIdx.z) == 0;
  if (isFirst) count = 0;
  __syncthreads();
  if (condition) __hip_atomic_fetch_add(&count, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  __syncthreads();
  int total = count;
  /* The next call must not clear the count before every thread has read it. */
  __syncthreads();
  return total;
}

__GPU_DEVICE int __syncthreads_or(int condition) { return __syncthreads_count(condition) != 0; }
__GPU_DEVICE int __syncthreads_and(int condition) { return __syncthreads_count(!condition) == 0; }
