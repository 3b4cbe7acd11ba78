#include <limits.h>
#include <locale.h>

[[gnu::weak]] struct lconv *localeconv(void) {
  // Empty strings and CHAR_MAX mark what the "C" locale does not define.
  static struct lconv conventions = {
      ".",      "",       "",       "",       "",       "",       "",       "",
      "",       "",       CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX,
      CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX,
  };
  return &conventions;
}
