// Makes the mistake that its first argument names, at the index that its second gives. It then prints "after".
// Tests find their lines by the comments.

#include "grid.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("protected")))

typedef int quad __attribute__((ext_vector_type(4)));

EXPORTED __attribute__((aligned(16))) volatile int first[16], second[16], padded[3], last[16];
static volatile __attribute__((address_space(3), loader_uninitialized)) int tile[64];
static void *volatile pointer;

static int is(const char *mode, const char *name) { return strcmp(mode, name) == 0; }

__attribute__((noinline)) static void poke(volatile int *target) { *target = 1; } // poke

static void on_heap(const char *mode, int index) {
  volatile int *block = pointer = malloc(10 * sizeof(int)); // allocate
  if (is(mode, "write"))
    block[index] = 1; // write
  else if (is(mode, "read"))
    printf("%d\n", block[index]); // read
  else if (is(mode, "atomic"))
    __atomic_fetch_add(&block[index], 1, __ATOMIC_RELAXED); // atomic
  else if (is(mode, "wide"))
    ((volatile quad *)block)[index] = 1; // wide
  else if (is(mode, "endless"))
    for (;;)
      *block++ = 1; // endless
  free((int *)block); // free
  if (is(mode, "stale"))
    block[index] = 1; // stale
  else if (is(mode, "twice"))
    free(pointer); // twice
  else if (is(mode, "foreign"))
    free((int *)pointer + 1); // foreign
}

int main(int argc, char **argv) {
  const char *mode = argv[1];
  int index = argc > 2 ? atoi(argv[2]) : 0;
  int lane = thread_in_block();

  // This fails unless block 0 gets here first.
  if (is(mode, "order"))
    return __atomic_fetch_add(&last[0], 1, __ATOMIC_RELAXED) != block_id();

  if (is(mode, "neighbour"))
    first[lane + index] = 1; // neighbour
  else if (is(mode, "padding"))
    poke(&padded[index]);
  else if (is(mode, "beyond"))
    poke(&last[index]);
  else if (is(mode, "either"))
    poke(lane < 16 ? &first[lane] : &second[lane - 16]);
  else if (is(mode, "merged"))
    *(lane < 16 ? &first[lane] : &second[lane - 16]) = 2;
  else if (is(mode, "folded"))
    second[index - 3] = 3;
  else if (is(mode, "lds"))
    tile[lane + index] = 1; // lds
  else if (is(mode, "null"))
    poke(pointer);
  else if (is(mode, "zeros"))
    printf("%d\n", ((volatile int *)calloc(10, sizeof(int)))[index]); // zeros
  else
    on_heap(mode, index);
  if (thread_id() == 0)
    puts("after");
  return argc > 3 ? atoi(argv[3]) : 0;
}
