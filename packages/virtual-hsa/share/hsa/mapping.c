// The shared memory is mapped twice. The program has it at the device's addresses, but may touch only the blocks that a
// real host could. The library has a second view with no such limit, through which it makes copies.
#include "runtime.h"

#include <errno.h>
#include <linux/futex.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define PROGRAMS_VIEW ((char *)SHARED_BASE)

struct control *control;
static char *librarys_view;

bool is_shared(const void *address) { return (uintptr_t)address - SHARED_BASE < SHARED_SIZE; }

void *host_view(const void *address) {
  uintptr_t number = (uintptr_t)address;
  if (is_shared(address)) return librarys_view + (number - SHARED_BASE);
  return (void *)(number / LOCKED_OFFSET == 1 ? number - LOCKED_OFFSET : number);
}

uint64_t device_address(const void *view) { return SHARED_BASE + ((const char *)view - librarys_view); }

/** The handler has been reset by now, so the signal then does what it would have done without us. */
static void explain_segfault(int number, siginfo_t *details, void *context) {
  (void)context;
  static const char EXPLANATION[] =
      "gpu: the host touched device memory, or GPU memory that has been freed; copy device memory with the runtime, "
      "or give --slack, under which the host can reach it\n";
  bool is_fault = details->si_code > 0;
  if (is_fault && is_shared(details->si_addr)) (void)!write(STDERR_FILENO, EXPLANATION, sizeof EXPLANATION - 1);
  if (!is_fault) raise(number);
}

static void watch_for_segfaults(void) {
  struct sigaction present, ours = {.sa_sigaction = explain_segfault, .sa_flags = SA_SIGINFO | SA_RESETHAND};
  if (sigaction(SIGSEGV, NULL, &present) == 0 && present.sa_handler == SIG_DFL) sigaction(SIGSEGV, &ours, NULL);
}

static char *map_view(char *address, int protection, int flags) {
  char *view = mmap(address, SHARED_SIZE, protection, flags | MAP_NORESERVE, channels.memory, 0);
  if (view == MAP_FAILED) return NULL;
  madvise(view, SHARED_SIZE, MADV_DONTDUMP);
  return view;
}

bool map_shared_memory(void) {
  // A forked child still has its copies of its parent's views.
  if (librarys_view) {
    munmap(PROGRAMS_VIEW, SHARED_SIZE);
    munmap(librarys_view, SHARED_SIZE);
  }
  char *programs_view = map_view(PROGRAMS_VIEW, PROT_NONE, MAP_SHARED);
  if (programs_view && programs_view != PROGRAMS_VIEW) {
    munmap(programs_view, SHARED_SIZE);
    say("the addresses from %p up, which the GPU needs, are taken; a sanitizer may have reserved them", PROGRAMS_VIEW);
    return false;
  }
  librarys_view = programs_view ? map_view(NULL, PROT_READ | PROT_WRITE, MAP_SHARED) : NULL;
  if (!librarys_view) {
    say("cannot map the GPU's memory: %s; raise any limit on virtual memory (ulimit -v)", strerror(errno));
    return false;
  }
  watch_for_segfaults();
  return true;
}

void unshare_memory(void) {
  // A client's destructors touch its blocks, so the child keeps a view of them.
  map_view(PROGRAMS_VIEW, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED);
  map_view(librarys_view, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED);
}

bool set_host_access(const void *address, size_t size, bool is_allowed) {
  uintptr_t into_page = (uintptr_t)address % sysconf(_SC_PAGESIZE);
  return mprotect((char *)address - into_page, size + into_page, is_allowed ? PROT_READ | PROT_WRITE : PROT_NONE) == 0;
}

/** The kernel ORs the word with zero, atomically, and gives an error where we would get a signal. */
bool is_writable(const void *address) {
  static uint32_t nobody_waits;
  uintptr_t word = (uintptr_t)address / sizeof(uint32_t) * sizeof(uint32_t);
  int operation = FUTEX_OP(FUTEX_OP_OR, 0, FUTEX_OP_CMP_EQ, 0);
  return syscall(SYS_futex, &nobody_waits, FUTEX_WAKE_OP_PRIVATE, 0, NULL, word, operation) >= 0;
}
