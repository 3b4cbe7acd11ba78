#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

[[gnu::weak]] void _exit(int status) { _Exit(status); }
[[gnu::weak]] int unlink(const char *path) { return remove(path); }

// Only the standard streams have numbers.
[[gnu::weak]] int fileno(FILE *stream) {
  if (stream == stdin || stream == stdout || stream == stderr)
    return stream == stdin ? STDIN_FILENO : stream == stdout ? STDOUT_FILENO : STDERR_FILENO;
  errno = EBADF;
  return -1;
}

// The host does not tell what its streams are.
[[gnu::weak]] int isatty(int) {
  errno = ENOTTY;
  return 0;
}

// A GPU's nanosleep may wake early, and does not always say how early.
static void pause_for(long microseconds) {
  struct timespec start, now;
  clock_gettime(CLOCK_MONOTONIC, &start);
  do {
    nanosleep(&(struct timespec){.tv_nsec = 100000}, &now);
    clock_gettime(CLOCK_MONOTONIC, &now);
  } while ((now.tv_sec - start.tv_sec) * 1000000 + (now.tv_nsec - start.tv_nsec) / 1000 < microseconds);
}

[[gnu::weak]] int usleep(unsigned microseconds) {
  pause_for(microseconds);
  return 0;
}

[[gnu::weak]] unsigned sleep(unsigned seconds) {
  pause_for(seconds * 1000000L);
  return 0;
}
