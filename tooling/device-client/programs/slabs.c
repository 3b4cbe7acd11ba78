// Kernels on a small allocator whose slab has the layout, and the atomics, of LLVM 22's. It has no function to replace.

#define KERNEL __attribute__((amdgpu_kernel, visibility("protected"))) void

enum { SLAB = 2 << 20, CHUNK = 64, BITFIELD = 16, CHUNKS = BITFIELD + SLAB / CHUNK / 32 * 8 };

static volatile struct {
  unsigned *slab;
  long count;
} slots[1] __asm__("_ZN19__llvm_libc_22_1_8_L5slotsE");

static inline unsigned *open_slab(char *memory, int is_listed) {
  unsigned *slab = (unsigned *)(((unsigned long)memory + SLAB - 1) & -SLAB);
  slab[0] = CHUNK;
  slab[1] = 0;
  slots[0].slab = is_listed ? slab : 0;
  __atomic_thread_fence(__ATOMIC_RELEASE);
  return slab;
}

static inline volatile int *claim(unsigned *slab, int chunk) {
  __atomic_fetch_or(&slab[BITFIELD / 4 + chunk / 32], 1u << chunk % 32, __ATOMIC_ACQUIRE);
  return (int *)((char *)slab + CHUNKS + chunk * CHUNK);
}

static inline void release(unsigned *slab, int chunk) {
  __atomic_fetch_and(&slab[BITFIELD / 4 + chunk / 32], ~(1u << chunk % 32), __ATOMIC_RELEASE);
}

// The request has the chunk to claim, the index to write, how often to free before that, and whether this is a slab.
KERNEL use_chunk(char *memory, const int *request) {
  unsigned *slab = open_slab(memory, request[3]);
  volatile int *block = claim(slab, request[0]);
  for (int count = 0; count < request[2]; count++)
    release(slab, request[0]);
  block[request[1]] = 1;
}
