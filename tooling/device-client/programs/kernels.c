// Kernels with no main and no libc, for the Device contract.

#include "../client/lanes.h"
#include "grid.h"

#ifdef __AMDGPU__
#define THREAD(axis) __builtin_amdgcn_workitem_id_##axis()
#define BLOCK(axis) __builtin_amdgcn_workgroup_id_##axis()
#define BARRIER() (system_fence(), __builtin_amdgcn_s_barrier(), system_fence())
#else
#define THREAD(axis) __nvvm_read_ptx_sreg_tid_##axis()
#define BLOCK(axis) __nvvm_read_ptx_sreg_ctaid_##axis()
#define BARRIER() __nvvm_bar_sync(0)
#endif

// Volatile, or the compiler would run the constructor itself.
EXPORTED volatile uint32_t counter = 100;

__attribute__((constructor)) static void construct(void) { counter += 10; }

KERNEL void nothing(void) {}

KERNEL void count(void) { __atomic_fetch_add(&counter, 1, __ATOMIC_RELAXED); }

// The sizes of its arguments leave padding between them.
KERNEL void scale(int8_t offset, const float *from, float factor, double *to, uint32_t length) {
  if (thread_id() < length)
    to[thread_id()] = from[thread_id()] * factor + offset;
}

// Each thread adds its coordinates, a hexadecimal digit each.
KERNEL void locate(uint32_t *length, uint32_t *places) {
  uint32_t block = BLOCK(z) << 8 | BLOCK(y) << 4 | BLOCK(x), thread = THREAD(z) << 8 | THREAD(y) << 4 | THREAD(x);
  places[__atomic_fetch_add(length, 1, __ATOMIC_RELAXED)] = block << 12 | thread;
}

// Runs until the host sets the first word, and then answers in the second.
KERNEL void await_host(volatile uint32_t *words) {
  while (!__atomic_load_n(&words[0], __ATOMIC_RELAXED))
    pause_briefly();
  words[1] = words[0] + 1;
}

extern __attribute__((address_space(3))) uint32_t dynamic_shared[];

KERNEL void reverse(uint32_t *values) {
  dynamic_shared[thread_in_block()] = values[thread_id()];
  BARRIER();
  values[thread_id()] = dynamic_shared[block_size() - 1 - thread_in_block()];
}
