#include <locale.h>
#include <string.h>

// "C" is the only locale.
[[gnu::weak]] char *setlocale(int category, const char *name) {
  bool is_c = !name || !*name || strcmp(name, "C") == 0 || strcmp(name, "POSIX") == 0;
  return is_c && category >= 0 && category <= LC_ALL ? "C" : nullptr;
}
