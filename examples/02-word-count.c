// A GPU program reads stdin and files like any other, and its result is the exit status.
//
//   gpu run 02-word-count.c < 02-word-count.c

#include <gpu.h>
#include <stdio.h>

int main(int argc, char **argv) {
  if (gpu_thread_id() != 0)
    return 0;

  FILE *input = argc > 1 ? fopen(argv[1], "r") : stdin;
  if (!input) {
    fprintf(stderr, "cannot open %s\n", argv[1]);
    return 1;
  }

  static char chunk[4096];
  size_t lines = 0, words = 0, bytes = 0, length;
  int in_word = 0;
  while ((length = fread(chunk, 1, sizeof chunk, input)) > 0) {
    for (size_t at = 0; at < length; at++) {
      int is_space = chunk[at] == ' ' || (chunk[at] >= '\t' && chunk[at] <= '\r');
      lines += chunk[at] == '\n';
      words += !is_space && !in_word;
      in_word = !is_space;
    }
    bytes += length;
  }
  printf("%zu lines, %zu words, %zu bytes\n", lines, words, bytes);
  return 0;
}
