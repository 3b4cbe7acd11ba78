// The program's functions that are called once a signal satisfies a condition.
#include "runtime.h"

/** Returns whether it wants to be called again. */
typedef bool signal_handler_t(int64_t value, void *argument);

struct handler {
  struct job job;
  amd_signal_t *signal;
  uint32_t condition;
  int64_t operand;
  /** The value that satisfied the condition. */
  int64_t value;
  signal_handler_t *handle;
  void *argument;
};

static bool is_satisfied(struct job *job, const struct job *first) {
  (void)first;
  struct handler *handler = (struct handler *)job;
  handler->value = handler->signal->value;
  return satisfies(handler->value, handler->condition, handler->operand);
}

static bool run_handler(struct job *job) {
  struct handler *handler = (struct handler *)job;
  if (handler->handle(handler->value, handler->argument)) return true;
  release_signal(handler->signal);
  return false;
}

hsa_status_t hsa_amd_signal_async_handler(amd_signal_t *signal, uint32_t condition, int64_t operand,
                                          signal_handler_t *handle, void *argument) {
  REQUIRE(handle, INVALID_ARGUMENT);
  TRY(check_signal(signal));
  struct handler *handler = malloc(sizeof *handler);
  REQUIRE(handler, OUT_OF_RESOURCES);
  *handler = (struct handler){
      .job = {.is_ready = is_satisfied, .run = run_handler},
      .signal = signal,
      .condition = condition,
      .operand = operand,
      .handle = handle,
      .argument = argument,
  };
  retain_signal(signal);
  return post_job(&handler_thread, &handler->job);
}

struct plain_call {
  struct job job;
  void (*function)(void *);
  void *argument;
};

static bool is_always_ready(struct job *job, const struct job *first) {
  (void)job, (void)first;
  return true;
}

static bool run_plain_call(struct job *job) {
  struct plain_call *call = (struct plain_call *)job;
  call->function(call->argument);
  return false;
}

hsa_status_t hsa_amd_async_function(void (*function)(void *), void *argument) {
  REQUIRE(function, INVALID_ARGUMENT);
  struct plain_call *call = malloc(sizeof *call);
  REQUIRE(call, OUT_OF_RESOURCES);
  *call = (struct plain_call){{.is_ready = is_always_ready, .run = run_plain_call}, function, argument};
  return post_job(&handler_thread, &call->job);
}
