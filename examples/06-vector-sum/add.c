// A kernel with no main, and no libc.

#include "../grid.h"

#ifdef __AMDGPU__
#define KERNEL __attribute__((amdgpu_kernel, visibility("protected")))
#else
#define KERNEL __attribute__((nvptx_kernel, visibility("protected")))
#endif

KERNEL void add(const float *left, const float *right, float *sum, unsigned length) {
  unsigned i = thread_id();
  if (i < length)
    sum[i] = left[i] + right[i];
}
