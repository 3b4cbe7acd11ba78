// Starts the server. It is no child of the program's, so the program gets no SIGCHLD from it and never waits for it.
#include "runtime.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef SYS_close_range
#define SYS_close_range 436
#endif

enum { SPAWNER_STACK_BYTES = 256 << 10 };

struct channels channels = {-1, -1, -1, -1};

struct launch {
  char *const *arguments;
  char *const *environment;
  /** Our number for each of the server's descriptors. */
  int descriptors[FD_END];
  int error;
};

/** Moves a descriptor clear of the standard ones, which the program may have closed, and of the server's numbers. */
static int set_aside(int descriptor) {
  if (descriptor < 0) return -1;
  int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, FD_END);
  close(descriptor);
  return moved;
}

static bool open_pair(int *ours, int *servers) {
  int pair[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) != 0) return false;
  *ours = set_aside(pair[0]);
  *servers = set_aside(pair[1]);
  return *ours >= 0 && *servers >= 0;
}

static bool open_channels(int descriptors[]) {
  descriptors[FD_MEMORY] = channels.memory = set_aside(memfd_create("gpu", MFD_CLOEXEC));
  descriptors[FD_DOORBELL] = channels.doorbell = set_aside(eventfd(0, EFD_CLOEXEC));
  // Linux checks the right to this file only when it is opened, so the server needs no leave to trace the program.
  descriptors[FD_PROGRAM_MEMORY] = set_aside(open("/proc/self/mem", O_RDWR | O_CLOEXEC));
  return channels.memory >= 0 && channels.doorbell >= 0 && descriptors[FD_PROGRAM_MEMORY] >= 0 &&
         open_pair(&channels.calls, &descriptors[FD_CALLS]) && open_pair(&channels.orders, &descriptors[FD_ORDERS]);
}

void close_channels(void) {
  close(channels.memory);
  close(channels.calls);
  close(channels.orders);
  close(channels.doorbell);
  channels = (struct channels){-1, -1, -1, -1};
}

static bool starts_with(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

/**
 * The server gets the program's variables, less those that would load other code into it. Its Node may need the library
 * path that the launcher had, as one from a cluster's modules does.
 */
static char **server_environment(void) {
  size_t count = 0;
  while (environ[count]) count++;
  char **kept = calloc(count + 1, sizeof *kept);
  for (size_t from = 0, to = 0; kept && from < count; from++) {
    char *entry = environ[from];
    if (starts_with(entry, "GPU_EXEC_LD_LIBRARY_PATH=")) kept[to++] = entry + strlen("GPU_EXEC_");
    else if (!starts_with(entry, "LD_") && !starts_with(entry, "NODE_")) kept[to++] = entry;
  }
  return kept;
}

static void close_from(int first) {
  if (syscall(SYS_close_range, first, ~0u, 0) == 0) return;
  for (long descriptor = first, end = sysconf(_SC_OPEN_MAX); descriptor < end; descriptor++) close(descriptor);
}

/** This runs in a short-lived process that shares our memory, but has descriptors of its own. */
static int spawn_and_exit(void *argument) {
  struct launch *launch = argument;
  int null = open("/dev/null", O_RDWR);
  dup2(null, STDIN_FILENO);
  dup2(null, STDOUT_FILENO);
  for (int number = FD_MEMORY; number < FD_END; number++) dup2(launch->descriptors[number], number);
  close_from(FD_END);

  // In a session of its own the server misses the terminal's signals, which are the program's to handle.
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
  pid_t server;
  launch->error = posix_spawn(&server, launch->arguments[0], NULL, &attributes, launch->arguments, launch->environment);
  return 0;
}

/** Returns an error number. Unlike `fork`, this copies no page table and runs none of the program's handlers. */
static int spawn_orphan(struct launch *launch) {
  char *stack = malloc(SPAWNER_STACK_BYTES);
  if (!stack || !launch->environment) return free(stack), ENOMEM;
  sigset_t all, before;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, &before);
  pid_t spawner = clone(spawn_and_exit, stack + SPAWNER_STACK_BYTES, CLONE_VM | CLONE_VFORK, launch);
  if (spawner < 0) launch->error = errno;
  else waitpid(spawner, NULL, __WCLONE);
  sigprocmask(SIG_SETMASK, &before, NULL);
  free(stack);
  return launch->error;
}

bool start_server(void) {
  char pid[16];
  snprintf(pid, sizeof pid, "%d", getpid());
  char *arguments[] = {getenv("GPU_EXEC_NODE"), getenv("GPU_EXEC_SERVER"), pid, NULL};
  if (!arguments[0] || !arguments[1]) {
    say("this HSA runtime works only under gpu exec, whose GPU_EXEC_* variables are not in the environment");
    return false;
  }

  char **environment = server_environment();
  struct launch launch = {.arguments = arguments, .environment = environment};
  memset(launch.descriptors, -1, sizeof launch.descriptors);
  int error = open_channels(launch.descriptors) ? spawn_orphan(&launch) : errno;
  close(launch.descriptors[FD_CALLS]);
  close(launch.descriptors[FD_ORDERS]);
  close(launch.descriptors[FD_PROGRAM_MEMORY]);
  free(environment);
  if (error) say("cannot start the emulator with %s: %s", arguments[0], strerror(error));
  return !error;
}
