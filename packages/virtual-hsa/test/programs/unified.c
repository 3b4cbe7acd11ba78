// An OpenMP program whose region works on the host's own heap and stack.
#include <stdio.h>
#include <stdlib.h>

#pragma omp requires unified_shared_memory

int main(void) {
  int *squares = malloc(100 * sizeof *squares), total = 0, *sum = &total;
#pragma omp target teams distribute parallel for
  for (int at = 0; at < 100; at++) {
    squares[at] = at * at;
#pragma omp atomic
    *sum += at;
  }
  printf("%d %d\n", squares[99], total);
}
