#include <stdlib.h>
#include <string.h>

static char **environment;

// The start-up code gives main's arguments to each constructor. This one runs before those of the program.
[[gnu::constructor(101)]] static void keep_environment(int, char **, char **variables) { environment = variables; }

[[gnu::weak]] char *getenv(const char *name) {
  size_t length = strlen(name);
  for (char **entry = environment; entry && *entry; entry++)
    if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
      return *entry + length + 1;
  return nullptr;
}
