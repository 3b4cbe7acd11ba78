/* CUDA's keywords. Outside a .cu file, those that say where code runs mean nothing. */
#pragma once
#pragma clang system_header

#ifdef __CUDACC__
#define __GPU_WHERE(attribute) __attribute__((attribute))
#else
#define __GPU_WHERE(attribute)
#endif

#define __host__ __GPU_WHERE(host)
#define __device__ __GPU_WHERE(device)
#define __global__ __GPU_WHERE(global)
#define __shared__ __GPU_WHERE(shared)
#define __constant__ __GPU_WHERE(constant)
#define __managed__ __GPU_WHERE(managed)
#define __launch_bounds__(threads, ...) __GPU_WHERE(amdgpu_flat_work_group_size(1, threads))
#define __grid_constant__
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define CUDARTAPI
#define CUDART_CB

/* Without debug information of their own, our functions are reported as the line that calls them. */
#define __GPU_INLINE_ONLY __inline__ __attribute__((always_inline, nodebug))
#define __GPU_DEVICE __device__ __GPU_INLINE_ONLY
#define __GPU_ANYWHERE __host__ __device__ __GPU_INLINE_ONLY
