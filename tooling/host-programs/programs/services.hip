// Kernels that need a host: they are launched by gpu load --kernel, with no HIP runtime.
#include <hip/hip_runtime.h>

#include <cassert>

extern "C" __global__ void formats(const char *format) {
  printf("%d %5u|%-5x|%lld %c %%\n", -1, 2u, 255, -(1ll << 40), 'z');
  printf("%.2f %e %g %*.*f\n", 1.5f, 12345.678, 0.0001, 8, 3, 2.0);
  printf("[%s] [%8s] [%.3s] [%s]\n", "exactly8", "ab", "abcdef", "");
  printf("%s\n", "a string of more than fifty-six bytes, which takes several packets to send");
  printf(format, 7, 2.5);
}

extern "C" __global__ void everyone() { printf("%d\n", (int)(blockIdx.x * blockDim.x + threadIdx.x)); }

extern "C" __global__ void counted(int *length) { *length = printf("%d bytes\n", 9); }

extern "C" __global__ void below(unsigned limit) { assert(threadIdx.x < limit); }

extern "C" __global__ void traps() { __builtin_trap(); }

// Each thread sums a block of its own, and one is too large for any slab.
extern "C" __global__ void allocates(int *sums) {
  int count = threadIdx.x == 3 ? 100000 : threadIdx.x + 1;
  volatile int *block = (int *)malloc(count * sizeof(int));
  for (int i = 0; i < count; i++) block[i] = 2;
  __syncthreads();
  sums[threadIdx.x] = 0;
  for (int i = 0; i < count; i++) sums[threadIdx.x] += block[i];
  free((void *)block);
}

extern "C" __global__ void synchronises() { __ockl_multi_grid_sync(); }

extern "C" __device__ unsigned long __ockl_call_host_function(unsigned long, unsigned long, unsigned long, unsigned long,
                                                              unsigned long, unsigned long, unsigned long, unsigned long);
extern "C" __global__ void calls_host() { __ockl_call_host_function(0, 0, 0, 0, 0, 0, 0, 0); }
