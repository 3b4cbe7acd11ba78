// The kernels of machine.conformance.test.ts.
#define KERNEL __attribute__((amdgpu_kernel, visibility("protected"))) void
#define NOINLINE __attribute__((noinline))
#define SHARED static __attribute__((address_space(3), loader_uninitialized))
#define THREAD __builtin_amdgcn_workitem_id_x()
#define PLACE(axis) \
  (__builtin_amdgcn_workgroup_id_##axis() * __builtin_amdgcn_workgroup_size_##axis() + __builtin_amdgcn_workitem_id_##axis())

typedef unsigned __attribute__((aligned(1))) unaligned;

static void synchronize(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

KERNEL places(unsigned *out, unsigned number) {
  unsigned x = PLACE(x), y = PLACE(y), z = PLACE(z);
  out[x + __builtin_amdgcn_grid_size_x() * (y + __builtin_amdgcn_grid_size_y() * z)] += x + 100 * y + 10000 * z;
}

static unsigned factorial(unsigned n), fibonacci(unsigned n);
static unsigned (*volatile functions[])(unsigned) = {factorial, fibonacci};
static unsigned factorial(unsigned n) { return n < 2 ? 1 : n * functions[0](n - 1); }
static unsigned fibonacci(unsigned n) { return n < 2 ? n : functions[1](n - 1) + functions[1](n - 2); }

KERNEL calls(unsigned *out, unsigned number) { out[THREAD] = functions[THREAD % 2](THREAD % 11); }

NOINLINE static unsigned write_and_read(volatile unaligned *pointer, unsigned value) {
  *pointer = value;
  return *pointer;
}

KERNEL flat(unsigned *out, unsigned number) {
  SHARED char shared[70][8];
  static char global[70][8];
  char stack[8];
  char *spaces[] = {stack, (char *)shared[THREAD], global[THREAD]};
  out[THREAD] = write_and_read((unaligned *)(spaces[THREAD % 3] + THREAD % 4), number + THREAD);
}

KERNEL unaligned_stack(unsigned *out, unsigned offset) {
  volatile char stack[16];
  out[THREAD] = 1;
  *(volatile unaligned *)(stack + offset) = THREAD * 0x01010101;
  out[THREAD] = stack[offset + 3] == THREAD ? *(volatile unaligned *)(stack + offset) : -1;
}

KERNEL registers(unsigned *out, unsigned index) {
  typedef unsigned __attribute__((ext_vector_type(32))) vector;
  vector array = 0;
  for (int i = 0; i < 32; i++) array[i] = i * THREAD;
  array[index + 1] += 1000;
  out[THREAD] = array[index | 2] - THREAD + 1000 * (array[14] > 14 * THREAD);
}

KERNEL buffer(unsigned *out, unsigned size) {
#if __GFX9__
  const int format = 0x20000;
#else
  const int format = 0x31004000;
#endif
  __amdgpu_buffer_rsrc_t resource = __builtin_amdgcn_make_buffer_rsrc(out, 0, size, format);
  __builtin_amdgcn_raw_buffer_store_b32(THREAD, resource, 4 * THREAD, 0, 0);
  if (out[THREAD] != (4 * THREAD < size ? THREAD : 0)) __builtin_trap();
  out[THREAD] = THREAD + 1;
  out[THREAD] = __builtin_amdgcn_raw_buffer_load_b32(resource, 4 * THREAD, 0, 0);
}

KERNEL shared(unsigned *out, unsigned number) {
  SHARED unsigned values[200];
  SHARED int counter;
  values[THREAD] = THREAD;
  counter = 0;
  synchronize();
  __builtin_amdgcn_ds_append(&counter);
  synchronize();
  out[THREAD] = values[199 - THREAD];
  out[200] = counter;
}

#if __GFX12__
// Each round, one wave learns that it came first.
KERNEL split_barrier(unsigned *out, unsigned rounds) {
  for (unsigned round = 0; round < rounds; round++) {
    _Bool is_first = __builtin_amdgcn_s_barrier_signal_isfirst(-1);
    __builtin_amdgcn_s_barrier_wait(-1);
    if (is_first && THREAD % __builtin_amdgcn_wavefrontsize() == 0) __atomic_fetch_add(out, 1, __ATOMIC_RELAXED);
  }
}
#endif
