// Threads that run jobs as the signals that those wait for change.
#include "runtime.h"

#include <unistd.h>

#define UNSTARTED_THREAD {.lock = PTHREAD_MUTEX_INITIALIZER, .has_jobs = PTHREAD_COND_INITIALIZER}

struct job_thread handler_thread = UNSTARTED_THREAD, copy_thread = UNSTARTED_THREAD;

void forget_job_threads(void) { handler_thread = copy_thread = (struct job_thread)UNSTARTED_THREAD; }

static void append(struct job_thread *thread, struct job *job) {
  job->next = NULL;
  *(thread->last ? &thread->last->next : &thread->first) = job;
  thread->last = job;
}

/** Moves the oldest job that is ready to `running`. Returns whether there is no more need to wait for signals. */
static bool take_ready_job(void *context) {
  struct job_thread *thread = context;
  pthread_mutex_lock(&thread->lock);
  struct job *before = NULL, *job = thread->first;
  for (; job && !job->is_ready(job, thread->first); job = job->next) before = job;
  if (job) {
    *(before ? &before->next : &thread->first) = job->next;
    if (job == thread->last) thread->last = before;
  }
  thread->running = job;
  bool is_done = job || !thread->first;
  pthread_mutex_unlock(&thread->lock);
  return is_done;
}

static void *run_jobs(void *context) {
  struct job_thread *thread = context;
  for (;;) {
    wait_until(take_ready_job, thread, &control->any, FOREVER);
    struct job *job = thread->running;
    bool waits_again = job && job->run(job);

    pthread_mutex_lock(&thread->lock);
    if (waits_again) append(thread, job);
    else free(job);
    thread->running = NULL;
    while (!thread->first) pthread_cond_wait(&thread->has_jobs, &thread->lock);
    pthread_mutex_unlock(&thread->lock);
  }
  return NULL;
}

hsa_status_t post_job(struct job_thread *thread, struct job *job) {
  pthread_mutex_lock(&thread->lock);
  bool is_started = thread->is_started = thread->is_started || start_thread(run_jobs, thread);
  if (is_started) append(thread, job);
  else free(job);
  pthread_cond_signal(&thread->has_jobs);
  pthread_mutex_unlock(&thread->lock);
  wake_bucket(&control->any);
  return is_started ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR_OUT_OF_RESOURCES;
}

bool is_idle(struct job_thread *thread) {
  pthread_mutex_lock(&thread->lock);
  bool has_nothing = !thread->first && !thread->running;
  pthread_mutex_unlock(&thread->lock);
  return has_nothing;
}

static bool is_settled(struct job_thread *thread) {
  pthread_mutex_lock(&thread->lock);
  bool has_work = thread->running;
  for (struct job *job = thread->first; job && !has_work; job = job->next) has_work = job->is_ready(job, thread->first);
  pthread_mutex_unlock(&thread->lock);
  return !has_work;
}

void settle_jobs(struct job_thread *thread) {
  enum { PAUSE_MICROSECONDS = 200, MOST_PAUSES = 5000 };
  for (int pauses = 0; pauses < MOST_PAUSES && !is_settled(thread); pauses++) usleep(PAUSE_MICROSECONDS);
}

void drop_jobs(struct job_thread *thread) {
  pthread_mutex_lock(&thread->lock);
  while (thread->first) {
    struct job *job = thread->first;
    thread->first = job->next;
    free(job);
  }
  thread->last = NULL;
  pthread_mutex_unlock(&thread->lock);
}
