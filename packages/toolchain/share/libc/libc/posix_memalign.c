#include <errno.h>
#include <stdlib.h>

[[gnu::weak]] int posix_memalign(void **result, size_t alignment, size_t size) {
  if (alignment < sizeof(void *) || (alignment & (alignment - 1)) != 0)
    return EINVAL;
  void *block = aligned_alloc(alignment, size);
  if (!block && size != 0)
    return ENOMEM;
  *result = block;
  return 0;
}
