#include "heap.h"

#ifndef HAS_CUDA_HEAP
[[gnu::weak, gnu::noinline, gnu::used]] void *malloc(size_t size) noexcept {
  if (size > MOST_BYTES)
    return nullptr;
  // From LLVM 21, no bytes would give null. C allows that, but real programs take it for a lack of memory.
  return LIBC_NAMESPACE::gpu::allocate(size ? size : 1);
}
#endif
