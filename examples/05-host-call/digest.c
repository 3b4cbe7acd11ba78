// Each thread has the host hash one of the arguments.

#include "calls.h"
#include <gpu.h>
#include <stdio.h>

int main(int argc, char **argv) {
  const char *word = argv[1 + gpu_thread_id()];
  char digest[65];
  sha256(word, digest, sizeof digest);
  printf("%.16s %s\n", digest, word);
  return 0;
}
