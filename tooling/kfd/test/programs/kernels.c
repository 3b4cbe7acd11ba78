// Kernels whose packets the tests read. They need no libc.
#define KERNEL __attribute__((amdgpu_kernel, visibility("protected"))) void

__attribute__((visibility("protected"))) long variable = 0x1122334455667788;

KERNEL nothing(void) {}

// Its explicit arguments end at byte 4, and its implicit ones begin at byte 8.
KERNEL uses_grid(int index) {
  variable = index + __builtin_amdgcn_workgroup_size_x() + *(const __attribute__((address_space(4))) int *)__builtin_amdgcn_implicitarg_ptr();
}

static void (*volatile callee)(volatile int *);

KERNEL dynamic_stack(void) { callee(0); }

KERNEL large_dynamic_stack(void) {
  volatile int frame[8000];
  callee(frame);
}

KERNEL fixed_stack(int index) {
  volatile int frame[100];
  frame[index] = index;
}

#ifdef BALLAST
__attribute__((visibility("protected"))) char ballast[BALLAST];
#endif
