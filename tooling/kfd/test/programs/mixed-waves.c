// One image whose two kernels differ in wave size. Each wave calls the host on a port of its own.
typedef unsigned long word;

struct header {
  word lanes;
  unsigned opcode;
};

__attribute__((visibility("protected"))) struct {
  unsigned ports;
  unsigned *inbox, *outbox;
  struct header *headers;
  word (*slots)[8];
  unsigned locks[128];
} __llvm_rpc_client;

enum { THREADS = 128, DOUBLE = 0x7001 };

// A macro, because no function can be inlined into code of both sizes.
#define DOUBLING_KERNEL(name, size)                                                                      \
  __attribute__((amdgpu_kernel, visibility("protected"), target("wavefrontsize" #size))) void name(void) { \
    unsigned thread = __builtin_amdgcn_workgroup_id_x() * THREADS + __builtin_amdgcn_workitem_id_x();    \
    unsigned port = thread / size;                                                                       \
    volatile word *slot = __llvm_rpc_client.slots[thread];                                               \
    unsigned turn = !__llvm_rpc_client.outbox[port];                                                     \
    __llvm_rpc_client.headers[port] = (struct header){~0ul >> (64 - size), DOUBLE};                      \
    *slot = thread;                                                                                      \
    __atomic_store_n(&__llvm_rpc_client.outbox[port], turn, __ATOMIC_RELEASE);                           \
    while (__atomic_load_n(&__llvm_rpc_client.inbox[port], __ATOMIC_ACQUIRE) != turn)                    \
      __builtin_amdgcn_s_sleep(2);                                                                       \
    if (*slot != 2 * thread) __builtin_trap();                                                           \
  }

DOUBLING_KERNEL(narrow, 32)
DOUBLING_KERNEL(wide, 64)
