// Runs one OpenMP region. With an argument, it then prints its process's number and waits to be ended.
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
  int ran = 0;
#pragma omp target map(from : ran)
  ran = 1;
  if (argc > 1) {
    printf("%d\n", getpid());
    fflush(stdout);
    pause();
  }
  return !ran;
}
