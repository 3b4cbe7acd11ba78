// A GPU has neither. Code that only prepares for one runs, and code that needs one is stopped with the reason.
#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

[[gnu::weak]] int(setjmp)(jmp_buf) { return 0; }

[[gnu::weak]] void longjmp(jmp_buf, int) {
  fputs("longjmp was called, but a GPU cannot unwind its stack\n", stderr);
  abort();
}

[[gnu::weak]] void (*signal(int, void (*)(int)))(int) {
  errno = ENOSYS;
  return SIG_ERR;
}

// No handler can have been set, and the default for each of C's signals is to end the program.
[[gnu::weak]] int raise(int number) {
  if (number == 0)
    return 0;
  fprintf(stderr, "raise(%d) was called, but a GPU has no signals\n", number);
  abort();
}
