// The threads share out the pixels. A destructor runs once, after they have all finished, and prints.
//
//   gpu run --blocks 8 --threads 256 03-mandelbrot.c color

#include <gpu.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 78, HEIGHT = 48, LIMIT = 64 };

static unsigned char steps[HEIGHT][WIDTH];
static int in_color;

// How long the point takes to escape, or LIMIT if it is in the set.
static int escape_time(float real, float imaginary) {
  float x = 0, y = 0;
  int step = 0;
  for (; step < LIMIT && x * x + y * y <= 4; step++) {
    float next = x * x - y * y + real;
    y = 2 * x * y + imaginary;
    x = next;
  }
  return step;
}

int main(int argc, char **argv) {
  if (gpu_thread_id() == 0)
    in_color = argc > 1 && strcmp(argv[1], "color") == 0;
  for (unsigned pixel = gpu_thread_id(); pixel < WIDTH * HEIGHT; pixel += gpu_thread_count()) {
    int row = pixel / WIDTH, column = pixel % WIDTH;
    steps[row][column] = escape_time((column - 54) / 24.0f, (row - HEIGHT / 2) / 20.0f);
  }
  return 0;
}

// From 0, far outside the set, to 9, inside it.
static int shade(int row, int column) {
  static const unsigned char thresholds[] = {2, 3, 4, 5, 7, 10, 15, 25, LIMIT};
  int level = 0;
  while (level < 9 && steps[row][column] >= thresholds[level])
    level++;
  return level;
}

static char *append(char *end, const char *text) {
  while (*text)
    *end++ = *text++;
  return end;
}

// A character is two pixels tall: in color, a half block shows both.
__attribute__((destructor)) static void print_picture(void) {
  static const char palette[][4] = {"17", "18", "19", "26", "32", "38", "86", "228", "231", "16"};
  static char line[WIDTH * 32];
  for (int row = 0; row < HEIGHT; row += 2) {
    char *end = line;
    for (int column = 0; column < WIDTH; column++) {
      if (in_color) {
        end = append(append(end, "\033[38;5;"), palette[shade(row, column)]);
        end = append(append(end, ";48;5;"), palette[shade(row + 1, column)]);
        end = append(end, "m▀");
      } else {
        *end++ = "  .:-=+*%@"[shade(row, column)];
      }
    }
    *append(end, in_color ? "\033[0m" : "") = '\0';
    puts(line);
  }
}
