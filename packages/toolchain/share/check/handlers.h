// What clang's bounds checks call when they fail. These do nothing: the emulator's checker hears the calls.
// Each source file has a copy, so that no link line needs to change. Host code has the checks too, and ignores them.

#ifndef __ASSEMBLER__
#pragma clang system_header

// Without debug information, these are no part of the program's coverage.
#ifdef __HIP__
#define GPU_CHECK_HANDLER __attribute__((host, device, weak, used, noinline, nodebug))
#else
#define GPU_CHECK_HANDLER __attribute__((weak, used, noinline, nodebug))
#endif

#ifdef __AMDGCN__
#define GPU_CHECK_GLOBAL __attribute__((address_space(1)))
#else
#define GPU_CHECK_GLOBAL
#endif

#ifdef __cplusplus
extern "C" {
#endif
#ifdef _OPENMP
#pragma omp begin declare target
#endif

// The empty assembly keeps the optimiser from dropping the calls, or their arguments.
GPU_CHECK_HANDLER void __ubsan_handle_out_of_bounds(GPU_CHECK_GLOBAL void *check, unsigned long index) {
  __asm__ volatile("" : : "r"(check), "r"(index));
}
GPU_CHECK_HANDLER void __ubsan_handle_local_out_of_bounds(void) { __asm__ volatile(""); }

#ifdef _OPENMP
#pragma omp end declare target
#endif
#ifdef __cplusplus
}
#endif

#undef GPU_CHECK_HANDLER
#undef GPU_CHECK_GLOBAL
#endif
