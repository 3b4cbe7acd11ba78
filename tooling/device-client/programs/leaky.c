// Frees one of three blocks.

#include <stdlib.h>

int main(int argc, char **argv) {
  void *blocks[] = {malloc(24), malloc(7), malloc(100)};
  free(blocks[1]);
  return 0;
}
