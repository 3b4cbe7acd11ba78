// Prints a number from malloc, which it writes first only if it is given an argument.

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  volatile int *number = malloc(sizeof(int));
  if (argc > 1) *number = 5;
  printf("%c %d %f\n", 'a', *number, 0.5);
  return 0;
}
