// Opening and closing the runtime. A process has one server, from its first `hsa_init` until it ends.
#include "runtime.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic unsigned openings;
static enum { UNSTARTED, CONNECTED, FAILED } state;

bool is_open(void) { return openings > 0; }

/** The child of a `fork` has none of our threads, and must not disturb its parent's GPU. It may open one of its own. */
static void start_over_in_child(void) {
  lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  if (state != CONNECTED) return;
  state = UNSTARTED;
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

static bool connect_to_server(void) {
  static bool handles_forks;
  if (!handles_forks) pthread_atfork(NULL, NULL, start_over_in_child);
  handles_forks = true;

  if (!start_server() || !map_shared_memory()) return false;
  struct control *block;
  const struct call hello = {.name = "connect", .output = &block};
  // The server has said what is wrong. Most clients would take an error for a machine with no GPU, and go on without.
  if (call_regardless(&hello, NULL) != HSA_STATUS_SUCCESS) end_process(EXIT_INTERNAL);
  control = host_view(block);
  return start_thread(obey_orders, NULL);
}

hsa_status_t hsa_init(void) {
  pthread_mutex_lock(&lock);
  if (state == UNSTARTED) state = connect_to_server() ? CONNECTED : FAILED;
  bool is_connected = state == CONNECTED;
  if (is_connected) openings++;
  else close_channels();
  if (is_connected && control->checks_leaks) prepare_leak_check(__builtin_return_address(0));
  pthread_mutex_unlock(&lock);
  return is_connected ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR_OUT_OF_RESOURCES;
}

hsa_status_t hsa_shut_down(void) {
  pthread_mutex_lock(&lock);
  hsa_status_t status = is_open() ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR_NOT_INITIALIZED;
  if (openings == 1) {
    status = FORWARD(0);
    drop_jobs(&handler_thread);
    drop_jobs(&copy_thread);
    forget_event_handlers();
  }
  if (is_open()) openings--;
  pthread_mutex_unlock(&lock);
  return status;
}
