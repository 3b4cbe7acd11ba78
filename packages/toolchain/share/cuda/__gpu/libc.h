/* What kernels have of the C and C++ run-time libraries: printf, assert, malloc, new, memcpy and clocks. */

#include <stdio.h>
#include <string.h>
#include <time.h>

extern "C" {
/* Clang turns each call into messages to HIP's runtime. */
__device__ int printf(const char *format, ...);

__device__ unsigned long long __ockl_dm_alloc(unsigned long long bytes);
__device__ void __ockl_dm_dealloc(unsigned long long address);
__device__ uint64_t __ockl_fprintf_stderr_begin();
__device__ uint64_t __ockl_fprintf_append_string_n(uint64_t message, const char *text, uint64_t bytes, unsigned isLast);
__device__ uint64_t __ockl_fprintf_append_args(uint64_t message, unsigned count, uint64_t, uint64_t, uint64_t, uint64_t,
                                               uint64_t, uint64_t, uint64_t, unsigned isLast);

__device__ inline __attribute__((weak)) void *malloc(size_t bytes) { return (void *)__ockl_dm_alloc(bytes); }
__device__ inline __attribute__((weak)) void free(void *block) { __ockl_dm_dealloc((unsigned long long)block); }

__device__ __attribute__((weak, noreturn, visibility("default"))) void __cxa_pure_virtual() { __builtin_trap(); }
__device__ __attribute__((weak, noreturn, visibility("default"))) void __cxa_deleted_virtual() { __builtin_trap(); }
}

/* Clang's wrapper of this header builds the device's operator new on the malloc above. */
#include <new>

static __GPU_DEVICE void *memcpy(void *to, const void *from, size_t bytes) { return __builtin_memcpy(to, from, bytes); }
static __GPU_DEVICE void *memset(void *to, int byte, size_t bytes) { return __builtin_memset(to, byte, bytes); }

__GPU_DEVICE void __trap() { __builtin_trap(); }
__GPU_DEVICE void __brkpt() { __builtin_debugtrap(); }

__GPU_DEVICE long long clock64() { return __builtin_readsteadycounter(); }
static __GPU_DEVICE clock_t clock() { return clock64(); }
/* CUDA allows any pause from none to twice as long as was asked for. */
__GPU_DEVICE void __nanosleep(unsigned nanoseconds) { __builtin_amdgcn_s_sleep(1); }

__GPU_DEVICE uint64_t __gpu_append_text(uint64_t message, const char *text, bool isLast = false) {
  uint64_t bytes = 0;
  while (text[bytes++]) {}
  return __ockl_fprintf_append_string_n(message, text, bytes, isLast);
}

/* This is what glibc's assert macro calls. */
extern "C" __device__ inline __attribute__((noinline, noreturn)) void
__assert_fail(const char *condition, const char *file, unsigned line, const char *function) {
  const char *format = "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n";
  uint64_t message = __gpu_append_text(__ockl_fprintf_stderr_begin(), format);
  message = __gpu_append_text(message, file);
  message = __ockl_fprintf_append_args(message, 1, line, 0, 0, 0, 0, 0, 0, false);
  message = __gpu_append_text(message, function);
  message = __ockl_fprintf_append_args(message, 6, blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y,
                                       threadIdx.z, 0, false);
  __gpu_append_text(message, condition, true);
  __builtin_trap();
}
