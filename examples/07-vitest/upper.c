// Copies a file in upper case.

#include <ctype.h>
#include <stdio.h>

int main(int argc, char **argv) {
  FILE *from = fopen(argv[1], "r");
  if (!from) {
    fprintf(stderr, "cannot open %s\n", argv[1]);
    return 1;
  }
  FILE *to = fopen(argv[2], "w");
  for (int character; (character = fgetc(from)) != EOF;)
    fputc(toupper(character), to);
  return fclose(to) != 0;
}
