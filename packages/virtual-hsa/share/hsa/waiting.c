// How threads wait for signals, and how they and the server are woken.
#include "runtime.h"

#include <limits.h>
#include <linux/futex.h>
#include <sys/eventfd.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/** A kernel or the program can write a signal's value and tell nobody, so a sleeper looks again after a while. */
enum { SHORTEST_NAP = 1000 * 1000, LONGEST_NAP = 32 * SHORTEST_NAP };

uint64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
}

bool satisfies(int64_t value, uint32_t condition, int64_t operand) {
  switch (condition) {
  case HSA_SIGNAL_CONDITION_EQ: return value == operand;
  case HSA_SIGNAL_CONDITION_NE: return value != operand;
  case HSA_SIGNAL_CONDITION_LT: return value < operand;
  case HSA_SIGNAL_CONDITION_GTE: return value >= operand;
  // ROCr does not wait for a condition that it does not know.
  default: return true;
  }
}

struct bucket *bucket_of(const amd_signal_t *signal) {
  return &control->buckets[(uintptr_t)signal / sizeof *signal % SIGNAL_BUCKETS];
}

void wake_bucket(struct bucket *bucket) {
  if (bucket->sleepers == 0) return;
  bucket->epoch++;
  syscall(SYS_futex, &bucket->epoch, FUTEX_WAKE, INT_MAX);
}

void announce_change(const amd_signal_t *signal) {
  bool is_doorbell = signal->kind == AMD_SIGNAL_KIND_DOORBELL;
  if (is_doorbell) {
    check_not_inherited();
  } else {
    wake_bucket(bucket_of(signal));
    wake_bucket(&control->any);
  }
  control->changes++;
  uint32_t state = control->server_state;
  bool should_hear = state == SERVER_BLOCKED || (state == SERVER_IDLE && is_doorbell);
  if (should_hear && atomic_exchange(&control->server_state, SERVER_AWAKE) != SERVER_AWAKE)
    eventfd_write(channels.doorbell, 1);
}

bool wait_until(bool (*is_ready)(void *), void *context, struct bucket *bucket, uint64_t timeout) {
  if (is_ready(context)) return true;
  check_not_inherited();
  uint64_t start = nanoseconds();
  bool is_done;
  bucket->sleepers++;
  for (uint64_t nap = SHORTEST_NAP;; nap = nap < LONGEST_NAP ? 2 * nap : nap) {
    uint32_t epoch = bucket->epoch;
    is_done = is_ready(context);
    uint64_t waited = nanoseconds() - start;
    if (is_done || waited >= timeout) break;
    struct timespec limit = {.tv_nsec = timeout - waited < nap ? timeout - waited : nap};
    syscall(SYS_futex, &bucket->epoch, FUTEX_WAIT, epoch, &limit);
  }
  bucket->sleepers--;
  return is_done;
}

struct wait {
  uint32_t count;
  amd_signal_t *const *signals;
  const uint32_t *conditions;
  const int64_t *operands;
  /** The signal that was looked at last, and its value then. */
  uint32_t index;
  int64_t value;
};

static bool is_any_satisfied(void *context) {
  struct wait *wait = context;
  for (wait->index = 0; wait->index < wait->count; wait->index++) {
    wait->value = wait->signals[wait->index]->value;
    if (satisfies(wait->value, wait->conditions[wait->index], wait->operands[wait->index])) return true;
  }
  return false;
}

#define DEFINE_WAIT(order)                                                                                             \
  int64_t hsa_signal_wait_##order(amd_signal_t *signal, uint32_t condition, int64_t operand, uint64_t timeout) {       \
    struct wait wait = {.count = 1, .signals = &signal, .conditions = &condition, .operands = &operand};               \
    wait_until(is_any_satisfied, &wait, bucket_of(signal), timeout);                                                   \
    return wait.value;                                                                                                 \
  }
FOR_EACH_LOAD_ORDER(DEFINE_WAIT)

/** Returns the index of a signal that satisfies its condition, or all ones after the timeout. */
uint32_t hsa_amd_signal_wait_any(uint32_t count, amd_signal_t *const *signals, const uint32_t *conditions,
                                 const int64_t *operands, uint64_t timeout, uint32_t hint, int64_t *value) {
  (void)hint;
  struct wait wait = {.count = count, .signals = signals, .conditions = conditions, .operands = operands};
  if (check_open() != HSA_STATUS_SUCCESS) return UINT32_MAX;
  if (!wait_until(is_any_satisfied, &wait, &control->any, timeout)) return UINT32_MAX;
  if (value) *value = wait.value;
  return wait.index;
}

struct signal_group {
  uint32_t count;
  amd_signal_t *signals[];
};

hsa_status_t hsa_signal_group_create(uint32_t count, amd_signal_t *const *signals, uint32_t consumer_count,
                                     const handle_t *consumers, struct signal_group **group) {
  REQUIRE(count && signals && consumer_count && consumers && group, INVALID_ARGUMENT);
  for (uint32_t at = 0; at < count; at++) TRY(check_signal(signals[at]));
  *group = malloc(sizeof **group + count * sizeof *signals);
  REQUIRE(*group, OUT_OF_RESOURCES);
  (*group)->count = count;
  memcpy((*group)->signals, signals, count * sizeof *signals);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_signal_group_destroy(struct signal_group *group) {
  REQUIRE(group, INVALID_SIGNAL_GROUP);
  free(group);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_signal_group_wait_any_scacquire(struct signal_group *group, const uint32_t *conditions,
                                                 const int64_t *operands, uint32_t hint, amd_signal_t **signal,
                                                 int64_t *value) {
  REQUIRE(group, INVALID_SIGNAL_GROUP);
  REQUIRE(conditions && operands && signal && value, INVALID_ARGUMENT);
  uint32_t index = hsa_amd_signal_wait_any(group->count, group->signals, conditions, operands, FOREVER, hint, value);
  *signal = group->signals[index];
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_signal_group_wait_any_relaxed(struct signal_group *group, const uint32_t *conditions,
                                               const int64_t *operands, uint32_t hint, amd_signal_t **signal,
                                               int64_t *value) {
  return hsa_signal_group_wait_any_scacquire(group, conditions, operands, hint, signal, value);
}
