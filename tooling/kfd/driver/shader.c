// Hands dispatches to the shader: whichever JavaScript thread plays the GPU's compute units.
//
// A shader that keeps views of GPU memory works in slices. No mapping changes, and no queue is
// destroyed, during one.
#include "kfd.h"

static struct job {
  enum { NONE, OFFERED, TAKEN, ENDED } state;
  struct queue *queue;
  struct dispatch dispatch;
  enum queue_error error;
} jobs[MAX_QUEUES];

/** Each grows when what the shader may have cached of it goes out of date. */
static struct versions {
  uint64_t mappings, code;
} versions;

static bool in_slice;
static unsigned pausers;

void invalidate_mappings(void) { versions.mappings++; }

void invalidate_code(void) { versions.code++; }

void pause_shader(void) {
  if (!in_slice) return;
  pausers++;
  while (in_slice) wait_for_change(NULL);
  pausers--;
  announce_change();
}

bool run_on_shader(struct queue *queue, struct dispatch dispatch, enum queue_error *error) {
  static uint64_t serial;
  struct job *job = &jobs[queue->id];
  dispatch.id = ++serial * MAX_QUEUES + queue->id;
  *job = (struct job){.state = OFFERED, .queue = queue, .dispatch = dispatch};
  announce_change();
  while (job->state != ENDED && !queue->destroyed) wait_for_change(NULL);
  job->state = NONE;
  *error = job->error;
  return !queue->destroyed;
}

static struct job *running_job(uint64_t id) {
  struct job *job = &jobs[id % MAX_QUEUES];
  return job->state == TAKEN && job->dispatch.id == id && !job->queue->destroyed ? job : NULL;
}

EXPORT bool stand_in_take_dispatch(struct dispatch *dispatch, unsigned timeout_milliseconds) {
  LOCKED;
  struct timespec deadline = deadline_in(timeout_milliseconds * 1000ull);
  do {
    for (struct job *job = jobs; job < jobs + MAX_QUEUES; job++) {
      if (job->state != OFFERED) continue;
      job->state = TAKEN;
      *dispatch = job->dispatch;
      return true;
    }
  } while (timeout_milliseconds && wait_for_change(&deadline));
  return false;
}

/** False once the dispatch has ended, or its queue has been destroyed. */
EXPORT bool stand_in_is_running(uint64_t id) {
  LOCKED;
  return running_job(id);
}

EXPORT void stand_in_end_dispatch(uint64_t id, enum queue_error error) {
  LOCKED;
  struct job *job = running_job(id);
  if (!job) return;
  job->state = ENDED;
  job->error = error;
  announce_change();
}

/** As on hardware, the dispatch then never ends. */
EXPORT void stand_in_raise_fault(uint64_t id, uint64_t address) {
  LOCKED;
  struct job *job = running_job(id);
  if (!job) return;
  raise_exception(job->queue, PAGE_FAULT);
  raise_memory_fault(job->queue->gpu, address, translate(job->queue->gpu, address, 1, false));
}

EXPORT void stand_in_end_slice(void) {
  LOCKED;
  in_slice = false;
  if (pausers) announce_change();
}

// A Worker can be terminated in the middle of a slice.
static pthread_key_t shader_thread;

static void on_shader_exit(void *unused) {
  (void)unused;
  stand_in_end_slice();
}

__attribute__((constructor)) static void watch_shader_exit(void) { pthread_key_create(&shader_thread, on_shader_exit); }

EXPORT void stand_in_begin_slice(struct versions *current) {
  LOCKED;
  while (pausers) wait_for_change(NULL);
  in_slice = true;
  pthread_setspecific(shader_thread, &in_slice);
  *current = versions;
}
