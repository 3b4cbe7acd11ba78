// A small program that mixes calls as real ones do. Threads take lines of stdin, and write a JSON record for each to
// a file. Now and then one flushes the file and reports on stdout.
//
//   LOADER [--blocks B --threads T] convert json COUNT <short.txt
//
// The time by the device's clock goes to stderr.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static long started_us;
static FILE *records;

static long now_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000L + now.tv_nsec / 1000;
}

__attribute__((constructor)) static void start(void) {
  records = fopen("records.log", "w");
  started_us = now_us();
}

__attribute__((destructor)) static void stop(void) {
  fclose(records);
  fprintf(stderr, "elapsed_us %ld\n", now_us() - started_us);
}

// On NVIDIA, libc's client breaks under every loader if lanes that have drifted apart make calls.
static void rejoin(void) {
#ifdef __NVPTX__
  __syncthreads();
#endif
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  char line[96];
  for (int left = atoi(argv[2]); left > 0; left--) {
    rejoin();
    if (!fgets(line, sizeof line, stdin)) return 1;
    char *text;
    long long number = strtoll(line + strlen("line "), &text, 10);
    int length = strlen(text) - 1;
    rejoin();
    fprintf(records, "{\"id\": %lld, \"cube\": %lld, \"ratio\": %.9g, \"fill\": \"%5.1f%%\", \"text\": \"%.*s\"}\n",
            number, number * number * number, length / (number + 1.0), 100.0 * length / sizeof line, length, text);
    rejoin();
    if (number % 500 == 0) fflush(records);
    rejoin();
    if (number % 500 == 0) printf("reached record %lld\n", number);
  }
  return 0;
}
