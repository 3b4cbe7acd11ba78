// Opening and closing the runtime. A process has one server, from its first `hsa_init` until it ends.
#include "runtime.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic unsigned openings;
static enum { UNSTARTED, CONNECTED, INHERITED } state;

bool has_started(void) { return state != UNSTARTED; }

void check_not_inherited(void) {
  if (state == INHERITED) end_forked_child();
}

hsa_status_t check_open(void) {
  if (openings > 0) return HSA_STATUS_SUCCESS;
  check_not_inherited();
  return HSA_STATUS_ERROR_NOT_INITIALIZED;
}

/** HIP learns from a handler that a command has ended. A child that missed that would hang as it exits. */
static void prepare_for_fork(void) { settle_jobs(&handler_thread); }

/** The child of a `fork` has none of our threads, and must not disturb its parent's GPU. It may open one of its own. */
static void start_over_in_child(void) {
  lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  if (state != CONNECTED) return;
  state = openings > 0 ? INHERITED : UNSTARTED;
  openings = 0;
  unshare_memory();
  close_channels();
  forget_calls();
  forget_signals();
  forget_job_threads();
  forget_event_handlers();
  forget_deallocation_callbacks();
  note_forked_child();
}

/** Returns false once the cause is on stderr. */
static bool connect_to_server(void) {
  static bool handles_forks;
  if (!handles_forks) pthread_atfork(prepare_for_fork, NULL, start_over_in_child);
  handles_forks = true;

  struct control *block;
  const struct call hello = {.name = "connect", .output = &block};
  if (!start_server() || !map_shared_memory() || call_regardless(&hello, NULL) != HSA_STATUS_SUCCESS) return false;
  control = host_view(block);
  return start_thread(obey_orders, NULL);
}

hsa_status_t hsa_init(void) {
  pthread_mutex_lock(&lock);
  // Most clients would take an error for a machine with no GPU, and their tests would then skip or run on the host.
  if (state != CONNECTED && !connect_to_server()) end_process(EXIT_INTERNAL);
  state = CONNECTED;
  openings++;
  if (control->checks_leaks) prepare_leak_check(__builtin_return_address(0));
  pthread_mutex_unlock(&lock);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_shut_down(void) {
  pthread_mutex_lock(&lock);
  hsa_status_t status = openings > 0 ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR_NOT_INITIALIZED;
  if (openings == 1) {
    status = FORWARD(0);
    drop_jobs(&handler_thread);
    drop_jobs(&copy_thread);
    forget_event_handlers();
  }
  if (openings > 0) openings--;
  pthread_mutex_unlock(&lock);
  return status;
}
