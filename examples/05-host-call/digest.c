// Each thread has the host hash one of the arguments.

#include "../grid.h"
#include "calls.h"
#include <stdio.h>

int main(int argc, char **argv) {
  const char *word = argv[1 + thread_id()];
  char digest[65];
  sha256(word, digest, sizeof digest);
  printf("%.16s %s\n", digest, word);
  return 0;
}
