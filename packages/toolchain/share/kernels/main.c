/* The libc's start-up code needs a main. An image of kernels gets this one, unless it has its own. */
#include <stdio.h>

__attribute__((weak)) int main(int argc, char **argv) {
  (void)argc, (void)argv;
  fputs("This image has kernels and no main. Launch one of them by its name.\n", stderr);
  return 1;
}
