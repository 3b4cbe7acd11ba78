#ifndef __GPU_SIGNAL_H
#define __GPU_SIGNAL_H

#include <__llvm-libc-common.h>

#ifndef SIGINT
#define SIGINT 2
#define SIGILL 4
#define SIGABRT 6
#define SIGFPE 8
#define SIGSEGV 11
#define SIGTERM 15

#define SIG_ERR ((void (*)(int))-1)
#define SIG_DFL ((void (*)(int))0)
#define SIG_IGN ((void (*)(int))1)

typedef int sig_atomic_t;
#endif

#ifndef SIGTRAP
#define SIGTRAP 5
#endif

__BEGIN_C_DECLS

/* A GPU has no signals. `signal` returns SIG_ERR, and `raise` ends the run with a message. */
void (*signal(int, void (*)(int)))(int);
int raise(int) __NOEXCEPT;

__END_C_DECLS

#endif
