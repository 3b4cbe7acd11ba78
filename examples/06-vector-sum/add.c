// A kernel with no main, and no libc.

#include <gpu.h>

GPU_KERNEL void add(const float *left, const float *right, float *sum, unsigned length) {
  unsigned i = gpu_thread_id();
  if (i < length)
    sum[i] = left[i] + right[i];
}
