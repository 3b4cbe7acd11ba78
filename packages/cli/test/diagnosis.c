// Goes wrong in the way that its argument names, three calls below main.

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static volatile int flag;
static int lock;
static const char *volatile nowhere;

static int thread(void) { return __builtin_amdgcn_workitem_id_x(); }

__attribute__((always_inline)) static inline void take_lock(void) {
  while (__atomic_exchange_n(&lock, 1, __ATOMIC_ACQUIRE)) {
  }
}

__attribute__((noinline)) size_t leaf(const char *mode) {
  if (strcmp(mode, "lock") == 0) {
    // The lanes of a wave move together, so the one that has the lock waits for those that want it.
    take_lock();
    flag++;
    __atomic_store_n(&lock, 0, __ATOMIC_RELEASE);
  }
  if (thread() != 1)
    return 0;
  if (strcmp(mode, "null") == 0)
    return strlen(nowhere) + 1;
  if (strcmp(mode, "trap") == 0)
    __builtin_trap();
  if (strcmp(mode, "abort") == 0)
    abort();
  assert(strcmp(mode, "assert") != 0);
  if (strcmp(mode, "free") == 0) {
    void *volatile block = malloc(8);
    free(block);
    free(block); // Again.
  }
  if (strcmp(mode, "input") == 0)
    return getchar();
  return flag;
}

__attribute__((noinline)) size_t mid(const char *mode) { return leaf(mode) * 2; }

__attribute__((noinline)) size_t top(const char *mode) { return mid(mode) * 3; }

int main(int argc, char **argv) { return top(argv[argc - 1]) > 1000; }
