#include <stdint.h>
#include <stdlib.h>

// Here malloc cannot be asked for an alignment, and free takes only what malloc gave. A block that happens to be
// misaligned is a failure, which C allows for any alignment beyond the 16 bytes that every block has.
[[gnu::weak, gnu::noinline, gnu::used]] void *aligned_alloc(size_t alignment, size_t size) {
  void *block = malloc(size);
  if (((uintptr_t)block & (alignment - 1)) == 0)
    return block;
  free(block);
  return nullptr;
}
