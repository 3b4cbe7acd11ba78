// The library's own threads.
#include "runtime.h"

#include <signal.h>

OLD_VERSION_OF(pthread_create);
OLD_VERSION_OF(pthread_detach);

bool start_thread(void *(*run)(void *), void *argument) {
  // A fault is the thread's own, and the program's handler for it should run.
  sigset_t blocked, before;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGSEGV);
  sigdelset(&blocked, SIGBUS);
  sigprocmask(SIG_SETMASK, &blocked, &before);
  pthread_t thread;
  int error = pthread_create(&thread, NULL, run, argument);
  sigprocmask(SIG_SETMASK, &before, NULL);
  if (error) say("cannot start a thread: %s", strerror(error));
  else pthread_detach(thread);
  return !error;
}
