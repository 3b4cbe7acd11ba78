// Makes the host calls that src/calls.ts declares.

#include "calls.h"
#include "grid.h"
#include <stdio.h>
#include <string.h>

enum { RAW_DOUBLE = 0x1234 };

int main(int argc, char **argv) {
  const char *mode = argc > 1 ? argv[1] : "";
  unsigned id = thread_id();

  if (strcmp(mode, "scalars") == 0) {
    double sum = mix(-1, 0xffffffffu, -(1ll << 40), ~0ull, 0.5f, 0.25, 7, 8, id);
    printf("%u %.2f\n", id, sum);
  } else if (strcmp(mode, "strings") == 0) {
    char text[100], cut[4];
    unsigned char bytes[3] = {0, 255, id}, back[3];
    size_t length = greet(id % 2 ? "Zoë" : "", 30, text, sizeof text);
    size_t uncut = greet("abc", 9, cut, sizeof cut);
    flip(bytes, sizeof bytes, back, sizeof back);
    printf("%u %zu %s %zu %s %d,%d,%d\n", id, length, text, uncut, cut, back[0], back[1], back[2]);
  } else if (strcmp(mode, "wave") == 0) {
    if (id % 3)
      printf("%u %u\n", id, rank(id));
  } else if (strcmp(mode, "raw") == 0) {
    uint64_t word = id;
    struct gpu_port port = gpu_open(RAW_DOUBLE);
    gpu_send(&port, &word, 1);
    gpu_receive(&port, &word, 1);
    gpu_close(&port);
    printf("%u %llu\n", id, (unsigned long long)word);
  } else {
    puts("before");
    notify();
    puts("after");
  }
  return 0;
}
