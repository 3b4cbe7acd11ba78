// Does what a GPU cannot: the argument chooses which.
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  jmp_buf environment;
  if (setjmp(environment))
    return 1;
  printf("%d %d\n", signal(SIGINT, SIG_IGN) == SIG_ERR, freopen("name", "r", stdin) == NULL);
  if (argv[1][0] == 'j')
    longjmp(environment, 1);
  raise(SIGTERM);
}
