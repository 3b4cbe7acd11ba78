#include "lanes.h"
#include "rpc.h"
#include <stdlib.h>
#include <string.h>

// From 20, NVIDIA programs get malloc and free from the driver.
#if defined(__AMDGPU__) || DIALECT < 20

static void *host_malloc(size_t size) { return (void *)rpc_call(MALLOC, size, 0, 0); }

static void host_free(void *block) {
  struct port port = rpc_open(FREE);
  rpc_send(&port, (uintptr_t)block, 0, 0);
  rpc_close(&port);
}

#if DIALECT < 21

void *malloc(size_t size) { return host_malloc(size); }
void free(void *block) { host_free(block); }

#else

// The host is asked only for whole slabs, and must align them. Small blocks are cut from one, never at
// its very start, and are not reused.
enum { SLAB = 2 << 20, GRAIN = 16 };

static uintptr_t next_small_block;

static size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

static bool advance(uintptr_t from, uintptr_t to) {
  return __atomic_compare_exchange_n(&next_small_block, &from, to, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

void *malloc(size_t size) {
  if (size >= SLAB / 2)
    return size > SIZE_MAX - SLAB ? NULL : host_malloc(round_up(size, SLAB));
  size = round_up(size ? size : 1, GRAIN);
  for (;;) {
    uintptr_t next = __atomic_load_n(&next_small_block, __ATOMIC_RELAXED);
    if (next && next % SLAB + size < SLAB) {
      if (advance(next, next + size))
        return (void *)next;
    } else if (is_first_lane(active_lanes())) {
      char *slab = host_malloc(SLAB);
      if (!slab)
        return NULL;
      if (!advance(next, (uintptr_t)slab + GRAIN))
        host_free(slab);
    }
  }
}

void free(void *block) {
  if (block && (uintptr_t)block % SLAB == 0)
    host_free(block);
}

#endif
#endif

void *calloc(size_t count, size_t size) {
  size_t total;
  void *block = __builtin_mul_overflow(count, size, &total) ? NULL : malloc(total);
  return block ? memset(block, 0, total) : NULL;
}
