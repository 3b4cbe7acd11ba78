// From LLVM 21, malloc(0) is null. C allows that, but real programs take it for a lack of memory.
#include "src/__support/GPU/allocator.h"

#include <stdlib.h>

// After LLVM 19, NVIDIA's driver supplies malloc.
#if defined(__AMDGPU__) || __clang_major__ == 19
[[gnu::weak, gnu::noinline, gnu::used]] void *malloc(size_t size) noexcept {
  return LIBC_NAMESPACE::gpu::allocate(size ? size : 1);
}
#endif
