// A GPU has only a clock that counts from an arbitrary moment, and the protocol has no call for the date. The host's
// is read from Linux's /proc once, which works under any loader, and the GPU's clock counts on from there.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>

static const int64_t SECOND = 1000000000;

// The number that follows `label` at the start of a line, in nanoseconds, or else -1. It may have hundredths.
static int64_t read_seconds(const char *path, const char *label) {
  FILE *file = fopen(path, "r");
  if (!file)
    return -1;
  int64_t result = -1;
  char line[256];
  while (result < 0 && fgets(line, sizeof line, file)) {
    if (strncmp(line, label, strlen(label)) != 0)
      continue;
    char *end;
    result = strtol(line + strlen(label), &end, 10) * SECOND;
    if (*end == '.')
      result += strtol(end + 1, nullptr, 10) * (SECOND / 100);
  }
  fclose(file);
  return result;
}

static int64_t monotonic_time(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * SECOND + now.tv_nsec;
}

// Nanoseconds since 1970, or else -1.
[[gnu::noinline]] static int64_t calendar_time(void) {
  static int64_t clock_origin;
  int64_t origin = __atomic_load_n(&clock_origin, __ATOMIC_RELAXED);
  if (origin == 0) {
    int64_t boot = read_seconds("/proc/stat", "btime "), uptime = read_seconds("/proc/uptime", "");
    if (boot < 0 || uptime < 0)
      return -1;
    // The first thread to get here decides, so that time never goes back.
    int64_t ours = boot + uptime - monotonic_time();
    if (__atomic_compare_exchange_n(&clock_origin, &origin, ours, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
      origin = ours;
  }
  return origin + monotonic_time();
}

[[gnu::weak]] int timespec_get(struct timespec *result, int base) {
  int64_t now = base == TIME_UTC ? calendar_time() : base == TIME_MONOTONIC ? monotonic_time() : -1;
  if (now < 0)
    return 0;
  *result = (struct timespec){.tv_sec = now / SECOND, .tv_nsec = now % SECOND};
  return base;
}

[[gnu::weak]] time_t time(time_t *result) {
  struct timespec now;
  time_t seconds = timespec_get(&now, TIME_UTC) ? now.tv_sec : -1;
  if (result)
    *result = seconds;
  return seconds;
}

[[gnu::weak]] int gettimeofday(struct timeval *result, void *) {
  struct timespec now;
  if (!timespec_get(&now, TIME_UTC))
    return -1;
  *result = (struct timeval){.tv_sec = now.tv_sec, .tv_usec = now.tv_nsec / 1000};
  return 0;
}
