#include <errno.h>
#include <stdlib.h>

// LLVM 19's protocol has no call for this. A null command asks whether there is a shell.
[[gnu::weak]] int system(const char *command) {
  if (!command)
    return 0;
  errno = ENOSYS;
  return -1;
}
