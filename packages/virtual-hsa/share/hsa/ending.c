// The ways in which the library ends the program.
#include "runtime.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

/** A shell shows death by a signal as this plus the signal's number. */
enum { SIGNAL_STATUS = 128 };

void say(const char *format, ...) {
  char text[512];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  dprintf(STDERR_FILENO, "gpu: %s\n", text);
}

void end_process(int exit_status) {
  // The buffer may hold what a kernel printed just before it failed. A thread that holds the lock may never let go.
  if (ftrylockfile(stdout) == 0) fflush(stdout);
  if (exit_status > SIGNAL_STATUS) {
    // Test drivers tell a crash from a failure by the signal. A core file would show nothing of the kernel.
    int number = exit_status - SIGNAL_STATUS;
    prctl(PR_SET_DUMPABLE, 0);
    signal(number, SIG_DFL);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
  }
  _exit(exit_status);
}

void end_without_server(void) {
  // Several threads may notice at once.
  static atomic_flag is_noticed = ATOMIC_FLAG_INIT;
  if (atomic_flag_test_and_set(&is_noticed))
    for (;;) pause();
  say("the emulator has ended unexpectedly");
  end_process(EXIT_INTERNAL);
}

static _Atomic int overriding_status;

static void end_if_overridden(void) {
  if (overriding_status) end_process(overriding_status);
}

static void on_abort(int number) {
  (void)number;
  end_if_overridden();
}

void override_exit_status(int exit_status) {
  static struct sigaction programs_action;
  overriding_status = exit_status;
  if (exit_status) {
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort}, &programs_action);
    atexit(end_if_overridden);
  } else {
    sigaction(SIGABRT, &programs_action, NULL);
  }
}

static bool is_child_exiting;
static int child_exit_status;

static void on_child_exit(int exit_status, void *unused) {
  (void)unused;
  is_child_exiting = true;
  child_exit_status = exit_status;
}

void note_forked_child(void) {
  // Handlers run newest first, so this one comes before the destructors of the client that the child has inherited.
  on_exit(on_child_exit, NULL);
}

void end_forked_child(void) {
  if (!is_child_exiting) {
    say("a process cannot use a GPU that was opened before it was forked; fork first, or exec in the child");
    end_process(EXIT_INTERNAL);
  }
  // Only the client's destructors want the GPU, and they have nothing to clean up in this process.
  fflush(NULL);
  _exit(child_exit_status);
}
