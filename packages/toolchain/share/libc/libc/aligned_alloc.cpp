#include "heap.h"

[[gnu::weak, gnu::noinline, gnu::used]] void *aligned_alloc(size_t alignment, size_t size) noexcept {
#ifdef HAS_SLABS
  if (size > MOST_BYTES || alignment > SLAB_BYTES)
    return nullptr;
  return LIBC_NAMESPACE::gpu::aligned_allocate(alignment, size);
#else
  // Here malloc cannot be asked for an alignment, and free takes only what malloc gave. A block that happens to be
  // misaligned is a failure, which C allows for any alignment beyond the 16 bytes that every block has.
  void *block = malloc(size);
  if (__builtin_is_aligned(block, alignment))
    return block;
  free(block);
  return nullptr;
#endif
}
