// Uses what we add to LLVM's libc. The host must print the same, when its time zone is UTC.
#include <errno.h>
#include <locale.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/types.h>
#include <time.h>
#include <unistd.h>

static void heap(void) {
  int *volatile numbers = calloc(3, sizeof(int));
  for (int count = 3; count < 3000; count *= 3) {
    numbers = realloc(numbers, 3 * count * sizeof(int));
    for (int index = count; index < 3 * count; index++)
      numbers[index] = numbers[index - count] + count;
  }
  printf("grown %d %d\n", numbers[2], numbers[6560]);
  numbers = realloc(numbers, 5 * sizeof(int));
  printf("shrunk %d\n", numbers[4]);
  free(numbers);
  void *volatile impossible = calloc(SIZE_MAX / 2 + 2, 2);
  void *volatile empty = malloc(0);
  printf("empty %d\n", empty != NULL);
  free(empty);
  void *aligned;
  int status = posix_memalign(&aligned, 16, 100);
  printf("%d %d %d\n", impossible == NULL, status, (int)((uintptr_t)aligned % 16));
  free(aligned);
}

// From LLVM 21, a block of a megabyte comes from the host and a smaller one from a slab.
static void large_blocks(void) {
  char *volatile text = malloc(8);
  strcpy(text, "kept");
  for (size_t size = 3 << 19; size < 1 << 22; size *= 2) {
    void *volatile too_large = realloc(text, SIZE_MAX - 100);
    text = realloc(text, size);
    text[size - 1] = 1;
    printf("%s %d\n", text, too_large == NULL);
  }
  text = realloc(text, 8);
  puts(text);
  free(text);

  // Rounded up in 32 bits, this size would be small.
  volatile size_t huge = ((size_t)1 << 62) + 16;
  void *volatile plain = malloc(huge), *volatile aligned = aligned_alloc(16, huge);
  printf("huge %d %d\n", plain == NULL, aligned == NULL);
}

static void calendar(void) {
  // These include leap days, and days that belong to a week of another year.
  static const time_t MOMENTS[] = {0, 951825599, 1104541200, 1230598861, 1709251199, 1735689599, 4107585600};
  for (size_t index = 0; index < sizeof MOMENTS / sizeof *MOMENTS; index++) {
    struct tm date = *localtime(&MOMENTS[index]);
    char text[256];
    size_t length = strftime(text, sizeof text, "%c|%A %B %C %D %F %g %G %I%p %j %R %u %U %V %w %W %Ey %%", &date);
    printf("%zu %s %d %s", length, text, mktime(&date) == MOMENTS[index], ctime(&MOMENTS[index]));
  }
  char tight[4];
  printf("%zu %g\n", strftime(tight, sizeof tight, "%Y", gmtime(MOMENTS)), difftime(5, 2));

  time_t started = atol(getenv("STARTED"));
  struct timeval before, after;
  gettimeofday(&before, NULL);
  usleep(2000);
  gettimeofday(&after, NULL);
  printf("now %d %d\n", time(NULL) >= started - 2 && time(NULL) < started + 600,
         (after.tv_sec - before.tv_sec) * 1000000 + after.tv_usec - before.tv_usec >= 1999);
}

static void files(void) {
  FILE *file = tmpfile();
  fpos_t position;
  printf("%d ", setvbuf(file, NULL, _IONBF, 0));
  fputs("ab", file);
  fgetpos(file, &position);
  fputs("c", file);
  fsetpos(file, &position);
  putchar(fgetc(file));
  fgetc(file);
  rewind(file);
  printf(" %d ", feof(file));
  printf("%c\n", fgetc(file));
  errno = ERANGE;
  perror("prefix");
}

int main(void) {
  jmp_buf unused;
  printf("%d %s %d\n", setjmp(unused), getenv("GREETING"), getenv("GREET") == NULL);
  printf("%s %d %s\n", setlocale(LC_ALL, NULL), setlocale(LC_ALL, "no such") == NULL, localeconv()->decimal_point);
  heap();
  large_blocks();
  calendar();
  files();
}
