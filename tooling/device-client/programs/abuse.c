// What the stress command runs. The first argument names a mode.

#include "../client/lanes.h"
#include "grid.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static volatile int never;
static volatile uint64_t rounds;

// Says so and computes for ever, if the variable STALL names this phase. A bare wait would be ended as a deadlock.
static void reach(const char *phase) {
  const char *wanted = getenv("STALL");
  if (!wanted || strcmp(wanted, phase) != 0)
    return;
  printf("in %s\n", phase);
  while (!never)
    rounds++;
}

__attribute__((constructor)) static void construct(void) { reach("constructor"); }
__attribute__((destructor)) static void destruct(void) { reach("destructor"); }

// A line is its number, a space, and a run of one letter. The number decides which, how many, and the call.
static void print_line(unsigned number) {
  char line[96], *end = line + sizeof line - 2, *at = end;
  end[0] = end[1] = 0;
  for (unsigned count = number % 61 ? number % 7 : 70; count > 0; count--)
    *--at = 'a' + number % 26;
  const char *letters = at;
  unsigned way = number * 2654435761u >> 30;
  if (way == 0) {
    printf("%u %s\n", number, letters);
    return;
  }
  *--at = ' ';
  do
    *--at = '0' + number % 10;
  while (number /= 10);
  if (way == 1) {
    *end = '\n';
    fwrite(at, 1, end + 1 - at, stdout);
  } else
    puts(at);
}

static void print_lines(unsigned first, unsigned count) {
  uint64_t wave = active_lanes();
  for (unsigned done = 0; done < count; done += thread_count()) {
    if (done + thread_id() < count)
      print_line(first + done + thread_id());
    // NVIDIA's lanes would otherwise stay apart, and each call would soon have only one.
    sync_lanes(wave);
  }
}

// Adds a byte to the ledger for each line that printf has accepted. A negative count never ends.
static void print_rows(int count, FILE *ledger) {
  for (int row = 0; row != count; row++) {
    printf("%09999d\n", row);
    fputc('.', ledger);
  }
}

static int copy(FILE *from) {
  char line[256];
  while (from && fgets(line, sizeof line, from))
    fputs(line, stdout);
  return !from;
}

// Prints the last character of each line. The lines must all have this many.
static int read_long_lines(FILE *from, int length) {
  char *line = malloc(length + 2);
  while (from && line && fgets(line, length + 2, from))
    printf("%c\n", line[length - 1]);
  return !from || !line;
}

// `flag` waits for a store that nobody makes, `lock` for another lane of the same wave, and `grid` for every block.
static void deadlock(const char *kind) {
  static unsigned lock, arrived;
  if (thread_id() == 0)
    puts("started");
  if (strcmp(kind, "lock") == 0) {
    while (__atomic_exchange_n(&lock, 1, __ATOMIC_RELAXED)) {
    }
    __atomic_store_n(&lock, 0, __ATOMIC_RELAXED);
  } else if (strcmp(kind, "grid") == 0) {
    __atomic_fetch_add(&arrived, 1, __ATOMIC_RELAXED);
    while (__atomic_load_n(&arrived, __ATOMIC_RELAXED) < thread_count())
      pause_briefly();
  } else
    while (!never) {
    }
}

int main(int argc, char **argv) {
  const char *mode = argc > 1 ? argv[1] : "";
  reach("main");

  if (strcmp(mode, "lines") == 0 && argc == 4)
    print_lines(atoi(argv[2]), atoi(argv[3]));
  else if (strcmp(mode, "rows") == 0 && argc == 4)
    print_rows(atoi(argv[2]), fopen(argv[3], "w"));
  else if (strcmp(mode, "cat") == 0)
    return copy(argc > 2 ? fopen(argv[2], "r") : stdin);
  else if (strcmp(mode, "long-lines") == 0 && argc == 4)
    return read_long_lines(fopen(argv[2], "r"), atoi(argv[3]));
  else if (strcmp(mode, "deadlock") == 0 && argc == 3)
    deadlock(argv[2]);
  else if (strcmp(mode, "getenv") == 0 && argc == 3)
    printf("%s\n", getenv(argv[2]));
  else if (strcmp(mode, "echo") == 0)
    for (int index = 0; index < argc; index++)
      printf("[%s]\n", argv[index]);
  else if (argc > 1)
    return fputs("modes: lines FIRST COUNT, rows COUNT LEDGER, cat [FILE], long-lines FILE LENGTH,\n"
                 "       deadlock flag|lock|grid, getenv NAME, echo WORD...\n",
                 stderr),
           2;
  return 0;
}
