#include <stdio.h>
#include <time.h>

int main(int argc, char **argv) {
  puts(argv[argc - 1]);
  return clock() < 0;
}
