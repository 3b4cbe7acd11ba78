// Prints a line, then misuses the heap in the way that its argument names.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *volatile block;

__attribute__((noinline)) static void release(void) { free(block); }

int main(int argc, char **argv) {
  const char *mode = argc > 1 ? argv[1] : "";
  puts("before");

  if (strcmp(mode, "twice") == 0) {
    block = malloc(16);
    release();
    release();
  } else if (strcmp(mode, "never") == 0 && argc > 2) {
    for (int count = atoi(argv[2]); count > 0; count--)
      block = malloc(16);
  } else
    return fputs("modes: twice, never BLOCKS\n", stderr), 2;
  return 0;
}
