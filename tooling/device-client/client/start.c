// The three kernels that a loader launches, and the ways in which a program ends.
#include "lanes.h"
#include "rpc.h"
#include <stdlib.h>
#include <string.h>

typedef void (*callback)(void);

int main(int argc, char **argv, char **envp);

static char **environment;
static callback exit_handlers[32];
static uint32_t exit_handler_count;

char *getenv(const char *name) {
  size_t length = strlen(name);
  for (char **entry = environment; entry && *entry; entry++)
    if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
      return *entry + length + 1;
  return NULL;
}

int atexit(callback handler) {
  uint32_t index = __atomic_fetch_add(&exit_handler_count, 1, __ATOMIC_RELAXED);
  if (index < sizeof exit_handlers / sizeof *exit_handlers) {
    exit_handlers[index] = handler;
    return 0;
  }
  __atomic_fetch_sub(&exit_handler_count, 1, __ATOMIC_RELAXED);
  return -1;
}

// Many threads may call exit at once, and each handler is for one of them.
static void run_exit_handlers(void) {
  uint32_t count = __atomic_load_n(&exit_handler_count, __ATOMIC_RELAXED);
  while (count > 0)
    if (__atomic_compare_exchange_n(&exit_handler_count, &count, count - 1, false, __ATOMIC_RELAXED,
                                    __ATOMIC_RELAXED))
      exit_handlers[--count]();
}

static _Noreturn void end_program(enum opcode opcode, int status) {
  struct port port = rpc_open(opcode);
  // The round trip makes sure that the server is listening before the wave goes.
  rpc_send(&port, 0, 0, 0);
  rpc_receive(&port);
  rpc_send(&port, (uint32_t)status, 0, 0);
  rpc_close(&port);
  end_wave();
}

void exit(int status) {
  run_exit_handlers();
  end_program(EXIT, status);
}

void abort(void) { end_program(ABORT, 0); }

#ifdef __AMDGPU__
// The linker lays these arrays out.
extern callback __init_array_start[], __init_array_end[], __fini_array_start[], __fini_array_end[];
#else
// NVIDIA's linker has no such sections, so the loader builds the arrays and stores their bounds here.
EXPORTED callback *__init_array_start, *__init_array_end, *__fini_array_start, *__fini_array_end;
#endif

#if DIALECT < 23
// A loader takes this name as the sign that _begin runs the constructors.
static void call_fini_array_callbacks(void) {
  for (size_t count = __fini_array_end - __fini_array_start; count > 0; count--)
    __fini_array_start[count - 1]();
}
#endif

// From 23, constructors and destructors are left to kernels that the compiler writes.
KERNEL void _begin(int argc, char **argv, char **envp) {
  environment = envp;
#if DIALECT < 23
  atexit(call_fini_array_callbacks);
  size_t count = __init_array_end - __init_array_start;
  for (size_t index = 0; index < count; index++)
    __init_array_start[index]();
#endif
}

KERNEL void _start(int argc, char **argv, char **envp, int *result) {
  __atomic_fetch_or(result, main(argc, argv, envp), __ATOMIC_RELAXED);
}

#if DIALECT < 22
KERNEL void _end(int status) { exit(status); }
#else
KERNEL void _end(void) { run_exit_handlers(); }
#endif
