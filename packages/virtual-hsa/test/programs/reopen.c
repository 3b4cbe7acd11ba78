// Opens the runtime again: in a forked child, and after shutting it down.
#include <hsa/hsa.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/** Returns a signal of that value, from a runtime that it has just opened. */
static hsa_signal_t open_with(hsa_signal_value_t value) {
  hsa_signal_t signal;
  if (hsa_init() || hsa_signal_create(value, 0, NULL, &signal)) exit(2);
  return signal;
}

int main(void) {
  hsa_signal_t parents = open_with(1);
  if (fork() == 0) return hsa_signal_load_relaxed(open_with(7));
  int status;
  wait(&status);
  printf("child: %d, parent: %ld\n", WEXITSTATUS(status), hsa_signal_load_relaxed(parents));
  if (hsa_shut_down() || hsa_signal_destroy(parents) != HSA_STATUS_ERROR_NOT_INITIALIZED) return 2;
  printf("again: %ld\n", hsa_signal_load_relaxed(open_with(3)));
}
