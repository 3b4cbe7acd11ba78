// What the stress command runs. The first argument names a mode.

#include "../client/lanes.h"
#include "grid.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static volatile int never;

// Says so and stays there for ever, if the variable STALL names this phase.
static void reach(const char *phase) {
  const char *wanted = getenv("STALL");
  if (!wanted || strcmp(wanted, phase) != 0)
    return;
  printf("in %s\n", phase);
  while (!never) {
  }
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

int main(int argc, char **argv) {
  const char *mode = argc > 1 ? argv[1] : "";
  reach("main");

  if (strcmp(mode, "lines") == 0 && argc == 4)
    print_lines(atoi(argv[2]), atoi(argv[3]));
  else if (strcmp(mode, "rows") == 0 && argc == 4)
    print_rows(atoi(argv[2]), fopen(argv[3], "w"));
  else if (strcmp(mode, "cat") == 0)
    return copy(argc > 2 ? fopen(argv[2], "r") : stdin);
  else if (strcmp(mode, "getenv") == 0 && argc == 3)
    printf("%s\n", getenv(argv[2]));
  else if (strcmp(mode, "echo") == 0)
    for (int index = 0; index < argc; index++)
      printf("[%s]\n", argv[index]);
  else if (argc > 1)
    return fputs("modes: lines FIRST COUNT, rows COUNT LEDGER, cat [FILE], getenv NAME, echo WORD...\n", stderr), 2;
  return 0;
}
