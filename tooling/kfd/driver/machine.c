// The machine's description, its lock and its clock.
#include "kfd.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct machine machine;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t change = PTHREAD_COND_INITIALIZER;

int take_lock(void) { return pthread_mutex_lock(&lock); }

void drop_lock(int *unused) {
  (void)unused;
  pthread_mutex_unlock(&lock);
}

uint64_t clock_nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000ull + now.tv_nsec;
}

struct timespec deadline_in(uint64_t microseconds) {
  uint64_t end = clock_nanoseconds() + microseconds * 1000;
  return (struct timespec){.tv_sec = end / 1000000000, .tv_nsec = end % 1000000000};
}

bool wait_for_change(const struct timespec *deadline) {
  if (!deadline) return pthread_cond_wait(&change, &lock) == 0;
  return pthread_cond_clockwait(&change, &lock, CLOCK_MONOTONIC, deadline) == 0;
}

void announce_change(void) { pthread_cond_broadcast(&change); }

void nap(unsigned microseconds) {
  pthread_mutex_unlock(&lock);
  usleep(microseconds);
  pthread_mutex_lock(&lock);
}

void die(const char *format, ...) {
  va_list args;
  va_start(args, format);
  fputs("kfd stand-in: ", stderr);
  vfprintf(stderr, format, args);
  fputc('\n', stderr);
  abort();
}

/** Until this is called, the machine has no driver. */
EXPORT void stand_in_install(const char *topology, unsigned gpu_count, uint64_t vram_size,
                             uint32_t clock_kilohertz, int open_error, bool evicts_on_fault,
                             unsigned reclaims_scratch, bool is_wsl) {
  LOCKED;
  if (gpu_count > MAX_GPUS) die("%u GPUs are more than it has room for", gpu_count);
  machine = (struct machine){
      .topology = strdup(topology),
      .gpu_count = gpu_count,
      .vram_size = vram_size,
      .clock_kilohertz = clock_kilohertz,
      .open_error = open_error,
      .is_wsl = is_wsl,
      .evicts_on_fault = evicts_on_fault,
      .reclaims_scratch = reclaims_scratch,
  };
}
