// What the library's files share. The library holds only what must run in the program's process; see
// docs/internals/virtual-hsa.md.
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "generated/hsa.h"
#include "protocol.h"

// glibc gave these functions new versions in 2.34. With the old ones, the prebuilt library loads wherever Node does.
#if defined(__GLIBC__) && defined(__x86_64__)
#define OLD_VERSION_OF(name) __asm__(".symver " #name "," #name "@GLIBC_2.2.5")
#else
#define OLD_VERSION_OF(name)
#endif

typedef uint32_t hsa_status_t;
/** HSA wraps each handle in a struct of one word, which C passes as it does the word. */
typedef uint64_t handle_t;

/** The exit status for a failure of our own. */
enum { EXIT_INTERNAL = 125 };

#define FOREVER UINT64_MAX

/** Returns from the function, unless `expression` gives success. */
#define TRY(expression)                                                                                                \
  do {                                                                                                                 \
    hsa_status_t status_ = (expression);                                                                               \
    if (status_ != HSA_STATUS_SUCCESS) return status_;                                                                 \
  } while (0)

/** Returns the error from the function, unless the runtime is open and the condition holds. */
#define REQUIRE(condition, error)                                                                                      \
  do {                                                                                                                 \
    TRY(check_open());                                                                                                 \
    if (!(condition)) return HSA_STATUS_ERROR_##error;                                                                 \
  } while (0)

// HSA has each atomic operation under several names, for memory orders and their older spellings. Ours are all
// sequentially consistent.
#define FOR_EACH_LOAD_ORDER(X) X(relaxed) X(scacquire) X(acquire)
#define FOR_EACH_STORE_ORDER(X) X(relaxed) X(screlease) X(release)
#define FOR_EACH_UPDATE_ORDER(X) X(relaxed) X(scacquire) X(acquire) X(screlease) X(release) X(scacq_screl) X(acq_rel)

// lifetime.c

/** Gives success between `hsa_init` and `hsa_shut_down`. */
hsa_status_t check_open(void);
/** Whether this process has ever called `hsa_init`. */
bool has_started(void);
/** Ends a forked child that is using the runtime that its parent opened. */
void check_not_inherited(void);

// server.c

/** This process's ends of the channels to its server. */
struct channels {
  int memory, calls, orders, doorbell;
};
extern struct channels channels;

/** Returns false, with a line on stderr, if the server cannot be started. */
bool start_server(void);
void close_channels(void);

// calls.c

struct call {
  /** The server knows each call by the name of the function that makes it. */
  const char *name;
  uint64_t arguments[7];
  const void *input;
  size_t input_size;
  /** Where the output goes. The server knows how large it is. */
  void *output;
};

/** The output of a call whose size the caller cannot know. The caller frees `items`. */
struct list {
  handle_t *items;
  size_t count;
};

hsa_status_t call_server(const struct call *call);
hsa_status_t call_for_list(const struct call *call, struct list *list);
/** As `call_server`, for a call that must have somewhere to put its output. */
hsa_status_t ask_server(const struct call *call);
/** As `call_server`, whether or not the runtime is open. */
hsa_status_t call_regardless(const struct call *call, struct list *list);
bool send_all(int socket, const void *bytes, size_t size);
bool receive_all(int socket, void *bytes, size_t size);
void forget_calls(void);

#define THIS_CALL(...) (&(struct call){.name = __func__, __VA_ARGS__})
/** Forwards the function that it is in. */
#define FORWARD(...) call_server(THIS_CALL(.arguments = {__VA_ARGS__}))
/** Forwards the function that it is in, which has a result. */
#define ASK(result, ...) ask_server(THIS_CALL(.output = (result), .arguments = {__VA_ARGS__}))

typedef hsa_status_t visitor_t(handle_t item, void *data);

/** Calls `visit` with each handle that the server lists, until it returns anything but success. */
hsa_status_t visit_each(const struct call *call, visitor_t *visit, void *data);

// mapping.c

extern struct control *control;

bool map_shared_memory(void);
/** Gives the child of a `fork` a copy of the shared memory in place of the memory itself. */
void unshare_memory(void);
bool is_shared(const void *address);
/** Lets the program's own code touch a range of the shared memory, or stops it from doing so. */
bool set_host_access(const void *address, size_t size, bool is_allowed);
/** Where the library can reach what a GPU has at `address`, even if the program cannot. */
void *host_view(const void *address);
/** The device's address for what the library sees at `view` in the shared memory. */
uint64_t device_address(const void *view);
bool is_writable(const void *address);

// threads.c

/** Starts a detached thread that takes none of the program's signals. */
bool start_thread(void *(*run)(void *), void *argument);

// orders.c

void *obey_orders(void *unused);
void forget_event_handlers(void);

// ending.c

/** Writes a line of ours to stderr. */
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);
/** Ends the process so that a shell shows this status. It flushes stdout, and runs no exit handler. */
_Noreturn void end_process(int exit_status);
_Noreturn void end_without_server(void);
/** Until this is called with 0, an `abort` or an `exit` ends the process with `exit_status` instead. */
void override_exit_status(int exit_status);
void note_forked_child(void);
/** Ends a forked child that wants something of the GPU that its parent opened. */
_Noreturn void end_forked_child(void);

// waiting.c

uint64_t nanoseconds(void);
bool satisfies(int64_t value, uint32_t condition, int64_t operand);
struct bucket *bucket_of(const amd_signal_t *signal);
/** Tells every thread and queue that waits for the signal to look at it again. */
void announce_change(const amd_signal_t *signal);
void wake_bucket(struct bucket *bucket);
/** Sleeps in `bucket` until `is_ready` says so, or `timeout` nanoseconds have passed. Returns what it last said. */
bool wait_until(bool (*is_ready)(void *), void *context, struct bucket *bucket, uint64_t timeout);

// signals.c

hsa_status_t check_signal(const amd_signal_t *signal);
/** Keeps a signal from being reused, even once it has been destroyed. */
void retain_signal(amd_signal_t *signal);
void release_signal(amd_signal_t *signal);
void forget_signals(void);

// jobs.c

/** Work that waits for signals. A job is one block from `malloc`, which starts with this. */
struct job {
  struct job *next;
  /** `first` is the oldest job that is waiting. */
  bool (*is_ready)(struct job *job, const struct job *first);
  /** Returns whether the job should wait again. */
  bool (*run)(struct job *job);
};

/** A thread, started when it is first needed, that runs each of its jobs once that is ready. */
struct job_thread {
  pthread_mutex_t lock;
  pthread_cond_t has_jobs;
  struct job *first, *last;
  /** The job that is running, which is no longer in the list. */
  struct job *running;
  bool is_started;
};

/** The first calls the program's handlers, which may block. The second makes the copies that had to wait. */
extern struct job_thread handler_thread, copy_thread;

hsa_status_t post_job(struct job_thread *thread, struct job *job);
bool is_idle(struct job_thread *thread);
/** Waits until the jobs that are ready have run, but for about a second at most, since a job may block. */
void settle_jobs(struct job_thread *thread);
void drop_jobs(struct job_thread *thread);
void forget_job_threads(void);

// memory.c

void forget_deallocation_callbacks(void);

// code.c

/** Fills in as much of the table of AMD's loader extension as fits. */
void copy_loader_table(void *table, size_t size);

// leaks.c

/** `client` is an address in the library or program that has called `hsa_init`. */
void prepare_leak_check(const void *client);
void note_allocation(void *address);
