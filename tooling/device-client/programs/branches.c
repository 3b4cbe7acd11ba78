// A kernel for coverage and profiles. Each comment says how many of 48 threads run its line.
#include <gpu.h>

static __attribute__((noinline)) int spin(int turns) {
  volatile int sum = 0; // 48
  for (int turn = 0; turn < turns; turn++)
    sum += turn; // 1236
  return sum;    // 48
}

static inline __attribute__((always_inline)) void mark(volatile int *out) {
  *out += 1; // 60
}

GPU_KERNEL void branches(volatile int *out) {
  unsigned thread = gpu_thread_in_block();
  mark(out + thread); // 48
  if (thread % 4 == 0) {
    mark(out + thread);      // 12
    out[thread] = spin(100); // 12
  } else {
    out[thread] = 2;       // 36
    out[thread] = spin(1); // 36
  }
  if (out[thread] < 0)
    out[thread] = 3; // 0
}

GPU_KERNEL void never_launched(volatile int *out) {
  *out = 4; // 0
}
