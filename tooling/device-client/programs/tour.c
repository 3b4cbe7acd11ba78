// Uses everything that a loader has to provide, and says what it saw. One thread writes to stdout, so
// the order is fixed; every thread writes a line to stderr. src/tour.ts holds what should come out.

#include "grid.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned finished_threads;

// Release 18 has no printf.
static void say(const char *label, const char *text) {
  fputs(label, stdout);
  fputs(": ", stdout);
  puts(text ? text : "(none)");
}

static char *write_number(char *end, long number) {
  if (number < 0)
    *end++ = '-';
  long unit = 1;
  while (number / unit / 10)
    unit *= 10;
  for (; unit; unit /= 10)
    *end++ = '0' + __builtin_labs(number / unit % 10);
  *end = '\0';
  return end;
}

static void say_number(const char *label, long number) {
  char digits[24];
  write_number(digits, number);
  say(label, digits);
}

// Out of order on purpose.
__attribute__((constructor)) static void construct_last(void) { say("constructor", "default"); }
__attribute__((constructor(1000))) static void construct_second(void) { say("constructor", "1000"); }
__attribute__((constructor(200))) static void construct_first(void) { say("constructor", "200"); }
__attribute__((destructor(200))) static void destruct_last(void) { say("destructor", "200"); }
__attribute__((destructor)) static void destruct_first(void) { say("destructor", "default"); }
__attribute__((destructor(1000))) static void destruct_second(void) { say("destructor", "1000"); }

static void count_threads(void) { say_number("threads at exit", finished_threads); }

static void show_input(int argc, char **argv) {
  for (int index = 1; index <= argc; index++)
    say("argument", argv[index]);
  say("variable", getenv("TOUR_VARIABLE"));
  say("unset variable", getenv("TOUR_UNSET"));
  char line[128];
  while (fgets(line, sizeof line, stdin))
    fputs(line, stdout);
}

static void show_files(void) {
  char text[201] = {0};
  memset(text, 'x', 200);
  FILE *file = fopen("tour.txt", "w+");
  if (!file)
    abort();
  fputs("first line\n", file);
  say_number("written", fwrite(text, 1, 200, file));
  say_number("position", ftell(file));
  fseek(file, 6, SEEK_SET);
  ungetc(fgetc(file) - 'a' + 'A', file);
  fputs(fgets(text, sizeof text, file), stdout);
  say_number("read", fread(text, 1, sizeof text, file));
  say_number("at end", feof(file) != 0);
  clearerr(file);
  say_number("after clearerr", feof(file) || ferror(file));
  say_number("closed", fclose(file));
  say_number("missing file", fopen("no/such/file", "r") == NULL);
}

static void show_newer_calls(void) {
#if DIALECT >= 19
  say_number("printed", printf("%d %.3f %s %-4c| %llx %s\n", -7, 2.5, "one", 'z', 1ull << 40, "two"));
#endif
#if DIALECT >= 20
  say_number("renamed", rename("tour.txt", "tour.old"));
  say_number("system", system("test -f tour.old && mv tour.old tour.txt && exit 3"));
#endif
#if DIALECT >= 19
  say_number("removed", remove("tour.txt"));
#endif
}

static void show_large_block(void) {
  enum { SIZE = 3 << 20 };
  volatile char *block = malloc(SIZE);
  if (!block)
    abort();
  block[0] = 1;
  block[SIZE - 1] = 2;
  say_number("large block", block[0] + block[SIZE - 1]);
  free((void *)block);
}

// The lanes of a wave send different lengths, up to three packets.
static void write_own_line(unsigned id) {
  char *line = malloc(id + 16);
  if (!line)
    abort();
  char *end = write_number(line, id);
  memset(end, '.', id);
  memcpy(end + id, "\n", 2);
  fputs(line, stderr);
  free(line);
}

int main(int argc, char **argv) {
  unsigned id = thread_id();
  if (id == 0) {
    atexit(count_threads);
    show_input(argc, argv);
    show_files();
    show_newer_calls();
    show_large_block();
  }
  write_own_line(id);
  __atomic_fetch_add(&finished_threads, 1, __ATOMIC_RELAXED);
  // The status is the OR of these.
  return id == 0 ? 2 : id == thread_count() - 1 ? 40 : 0;
}
