// Prints what the printf and scanf families make of floats, and of the end of their input. The host must print the same.
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

static void show(const char *format, ...) {
  char text[400];
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  printf("%d %s\n", length, text);
}

int main(void) {
  char text[64];
  snprintf(text, sizeof text, "%.2f %g %d", 1.5, 2.5, 1);
  puts(text);
  sprintf(text, "%8.3e|%-6s|%a", -12345.678, "ok", 0.1);
  puts(text);
  show("%.17g %.17g %g %g", 0.1, DBL_MAX, DBL_TRUE_MIN, -0.0);
  show("%f %F %+08.1f %.0f %.0f %#g", INFINITY, -INFINITY, 2.25, 0.5, 1.5, 100.0);
  show("%f %.30f %Lf", 1e100, 1.0 / 3, 2.5L);

  double number = 0;
  float small = 0;
  int whole = 0, count = sscanf("1.5e3 skipped 0x1p-2 7", "%lg %*s %f %d", &number, &small, &whole);
  printf("%d %g %g %d\n", count, number, small, whole);
  printf("%d %d %d\n", sscanf("", "%d", &whole), sscanf("  ", "%lf", &number), sscanf("x", "%d", &whole));

  FILE *file = tmpfile();
  fputs("1.25 -2e1\n3 last", file);
  rewind(file);
  while ((count = fscanf(file, "%lf", &number)) == 1)
    printf("%g ", number);
  printf("%d ", count);
  while (fscanf(file, "%s", text) != EOF)
    puts(text);
}
