// Compares the GPU's histogram with the CPU's, for a text as long as the first argument says.
#include "histogram.h"

int main(int, char **argv) {
  std::string text(std::stoul(argv[1]), ' ');
  Histogram expected{};
  for (size_t index = 0; index < text.size(); index++) {
    text[index] = 'a' + index * index % 26;
    expected[text[index]]++;
  }
  return count_bytes(text) != expected;
}
