// Allocates until malloc fails, from a kernel that has a stack.
#include <stdio.h>
#include <stdlib.h>

static void *volatile block;

int main(int argc, char **argv) {
  volatile int counts[64];
  counts[argc] = 0;
  while ((block = malloc(64 << 20)))
    counts[argc]++;
  printf("NULL after %d blocks\n", counts[argc]);
  return 0;
}
