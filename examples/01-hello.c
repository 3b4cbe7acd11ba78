// Every thread runs main, with the same arguments.
//
//   gpu run --blocks 2 --threads 4 01-hello.c GPU

#include <gpu.h>
#include <stdio.h>

int main(int argc, char **argv) {
  const char *name = argc > 1 ? argv[1] : "world";
  printf("Hello, %s, from thread %u of block %u\n", name, gpu_thread_in_block(), gpu_block_id());
  return 0;
}
