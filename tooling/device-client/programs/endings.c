// Prints a line, then ends in the way that its argument names.

#include "grid.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// It outlives main, so a second run in the same process shows whether the first one's state is gone.
static unsigned runs;
static volatile int never;
static void *volatile leaked;

static void spin_forever(void) {
  while (!never) {
  }
}

static void store_to(volatile int *address) { *address = 1; }

static int recurse(int depth) {
  volatile int frame[64];
  frame[depth % 64] = depth;
  return depth == 0 ? 0 : recurse(depth - 1) + (frame[depth % 64] != depth);
}

// A whole slab, so that the loader hears of the free in every dialect.
static void use_after_free(void) {
  int *block = malloc(2 << 20);
  free(block);
  store_to(block);
}

int main(int argc, char **argv) {
  const char *mode = argc > 1 ? argv[1] : "";
  int number = argc > 2 ? atoi(argv[2]) : 0;

  // The last thread acts. With `exit` the others keep running, from a wave of their own.
  if (thread_id() != thread_count() - 1) {
    if (strcmp(mode, "exit") == 0 && block_id() == 0 && thread_count() > block_size())
      spin_forever();
    return 0;
  }
  printf("run %u: %s\n", ++runs, mode);

  if (strcmp(mode, "return") == 0)
    return number;
  else if (strcmp(mode, "exit") == 0)
    exit(number);
  else if (strcmp(mode, "abort") == 0)
    abort();
  else if (strcmp(mode, "trap") == 0)
    __builtin_trap();
  else if (strcmp(mode, "bad-address") == 0)
    store_to((int *)(0xdead0000ul + number));
  else if (strcmp(mode, "recurse") == 0)
    return recurse(number);
  else if (strcmp(mode, "use-after-free") == 0)
    use_after_free();
  else if (strcmp(mode, "loop") == 0)
    spin_forever();
  else if (strcmp(mode, "leak") == 0)
    return (leaked = malloc((size_t)number << 20)) == NULL;
  else if (strcmp(mode, "shell") == 0 && argc > 2)
    return system(argv[2]) != 0;
  else if (strcmp(mode, "flood") == 0)
    for (int line = 0; line != number; line++)
      printf("line %d of a long output\n", line);
  else
    fputs("modes: return N, exit N, abort, trap, bad-address, recurse DEPTH, use-after-free, loop,\n"
          "       leak MEBIBYTES, shell COMMAND, flood LINES\n",
          stderr);
  return 0;
}
