// Signals lie in the shared memory, since kernels and the server's queues write them too.
#include "runtime.h"

// Two fields that AMD's layout leaves free hold our bookkeeping.
#define REFERENCES(signal) ((signal)->reserved1)
#define NEXT_FREE(signal) ((signal)->reserved2)

enum { SIGNALS_PER_BLOCK = 1024 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static amd_signal_t *free_signals;

void forget_signals(void) {
  lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  free_signals = NULL;
}

hsa_status_t check_signal(const amd_signal_t *signal) {
  REQUIRE(signal, INVALID_ARGUMENT);
  REQUIRE(is_shared(signal) && (uintptr_t)signal % sizeof *signal == 0, INVALID_SIGNAL);
  int64_t kind = ((amd_signal_t *)host_view(signal))->kind;
  REQUIRE(kind == AMD_SIGNAL_KIND_USER || kind == AMD_SIGNAL_KIND_DOORBELL, INVALID_SIGNAL);
  return HSA_STATUS_SUCCESS;
}

static void add_free(amd_signal_t *signal) {
  NEXT_FREE(signal) = free_signals;
  free_signals = signal;
}

static hsa_status_t allocate_signals(void) {
  amd_signal_t *block;
  TRY(ASK(&block, SIGNALS_PER_BLOCK));
  REQUIRE(set_host_access(block, SIGNALS_PER_BLOCK * sizeof *block, true), OUT_OF_RESOURCES);
  for (size_t at = SIGNALS_PER_BLOCK; at-- > 0;) add_free(&block[at]);
  return HSA_STATUS_SUCCESS;
}

static hsa_status_t take_free(amd_signal_t **signal) {
  pthread_mutex_lock(&lock);
  hsa_status_t status = free_signals ? HSA_STATUS_SUCCESS : allocate_signals();
  if (status == HSA_STATUS_SUCCESS) {
    *signal = free_signals;
    free_signals = NEXT_FREE(*signal);
  }
  pthread_mutex_unlock(&lock);
  return status;
}

void retain_signal(amd_signal_t *signal) { REFERENCES(signal)++; }

void release_signal(amd_signal_t *signal) {
  if (--REFERENCES(signal) > 0) return;
  pthread_mutex_lock(&lock);
  add_free(signal);
  pthread_mutex_unlock(&lock);
}

static bool has_duplicates(const handle_t *handles, uint32_t count) {
  for (uint32_t later = 1; later < count; later++)
    for (uint32_t earlier = 0; earlier < later; earlier++)
      if (handles[earlier] == handles[later]) return true;
  return false;
}

hsa_status_t hsa_amd_signal_create(int64_t value, uint32_t consumer_count, const handle_t *consumers,
                                   uint64_t attributes, amd_signal_t **result) {
  REQUIRE(result, INVALID_ARGUMENT);
  // With any attribute, ROCr ignores the consumers.
  if (consumer_count && !attributes) REQUIRE(consumers && !has_duplicates(consumers, consumer_count), INVALID_ARGUMENT);
  amd_signal_t *signal;
  TRY(take_free(&signal));
  *signal = (amd_signal_t){
      .kind = AMD_SIGNAL_KIND_USER,
      .value = value,
      .event_mailbox_ptr = device_address(&bucket_of(signal)->mailbox),
      .event_id = 1,
  };
  retain_signal(signal);
  *result = signal;
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_signal_create(int64_t value, uint32_t consumer_count, const handle_t *consumers,
                               amd_signal_t **result) {
  return hsa_amd_signal_create(value, consumer_count, consumers, 0, result);
}

hsa_status_t hsa_signal_destroy(amd_signal_t *signal) {
  TRY(check_signal(signal));
  REQUIRE(signal->kind == AMD_SIGNAL_KIND_USER, INVALID_SIGNAL);
  signal->kind = AMD_SIGNAL_KIND_INVALID;
  release_signal(signal);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_signal_value_pointer(amd_signal_t *signal, _Atomic int64_t **pointer) {
  REQUIRE(pointer, INVALID_ARGUMENT);
  TRY(check_signal(signal));
  *pointer = &signal->value;
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_profiling_get_async_copy_time(amd_signal_t *signal, hsa_amd_profiling_dispatch_time_t *time) {
  REQUIRE(time, INVALID_ARGUMENT);
  TRY(check_signal(signal));
  *time = (hsa_amd_profiling_dispatch_time_t){signal->start_ts, signal->end_ts};
  return HSA_STATUS_SUCCESS;
}

/** The server writes a packet's times on the system's clock, as the library does a copy's. */
hsa_status_t hsa_amd_profiling_get_dispatch_time(handle_t agent, amd_signal_t *signal,
                                                 hsa_amd_profiling_dispatch_time_t *time) {
  TRY(FORWARD(agent));
  return hsa_amd_profiling_get_async_copy_time(signal, time);
}

#define DEFINE_LOAD(order)                                                                                             \
  int64_t hsa_signal_load_##order(amd_signal_t *signal) { return signal->value; }
FOR_EACH_LOAD_ORDER(DEFINE_LOAD)

#define DEFINE_STORE(order)                                                                                            \
  void hsa_signal_store_##order(amd_signal_t *signal, int64_t value) {                                                 \
    signal->value = value;                                                                                             \
    announce_change(signal);                                                                                           \
  }
FOR_EACH_STORE_ORDER(DEFINE_STORE)

void hsa_signal_silent_store_relaxed(amd_signal_t *signal, int64_t value) { signal->value = value; }
void hsa_signal_silent_store_screlease(amd_signal_t *signal, int64_t value) { signal->value = value; }

#define DEFINE_UPDATE(name, operation)                                                                                 \
  void name(amd_signal_t *signal, int64_t operand) {                                                                   \
    operation(&signal->value, operand);                                                                                \
    announce_change(signal);                                                                                           \
  }

#define DEFINE_UPDATES(order)                                                                                          \
  DEFINE_UPDATE(hsa_signal_add_##order, atomic_fetch_add)                                                              \
  DEFINE_UPDATE(hsa_signal_subtract_##order, atomic_fetch_sub)                                                         \
  DEFINE_UPDATE(hsa_signal_and_##order, atomic_fetch_and)                                                              \
  DEFINE_UPDATE(hsa_signal_or_##order, atomic_fetch_or)                                                                \
  DEFINE_UPDATE(hsa_signal_xor_##order, atomic_fetch_xor)                                                              \
  int64_t hsa_signal_exchange_##order(amd_signal_t *signal, int64_t value) {                                           \
    int64_t found = atomic_exchange(&signal->value, value);                                                            \
    announce_change(signal);                                                                                           \
    return found;                                                                                                      \
  }                                                                                                                    \
  int64_t hsa_signal_cas_##order(amd_signal_t *signal, int64_t expected, int64_t value) {                              \
    if (atomic_compare_exchange_strong(&signal->value, &expected, value)) announce_change(signal);                     \
    return expected;                                                                                                   \
  }
FOR_EACH_UPDATE_ORDER(DEFINE_UPDATES)
