#include <errno.h>
#include <stdio.h>

// LLVM 19's protocol has no call for this.
[[gnu::weak]] int rename(const char *, const char *) {
  errno = ENOSYS;
  return -1;
}
