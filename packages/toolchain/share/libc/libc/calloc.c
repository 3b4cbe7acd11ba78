#include <stdlib.h>
#include <string.h>

[[gnu::weak, gnu::noinline, gnu::used]] void *calloc(size_t count, size_t size) {
  size_t bytes;
  if (__builtin_mul_overflow(count, size, &bytes))
    return nullptr;
  void *block = malloc(bytes);
  return block ? memset(block, 0, bytes) : nullptr;
}
