#ifndef __GPU_SETJMP_H
#define __GPU_SETJMP_H

#include <__llvm-libc-common.h>

typedef int jmp_buf[1];

__BEGIN_C_DECLS

/* A GPU cannot unwind its stack. `setjmp` returns 0, and `longjmp` ends the run with a message. */
int setjmp(jmp_buf) __NOEXCEPT;
__attribute__((__noreturn__)) void longjmp(jmp_buf, int) __NOEXCEPT;

__END_C_DECLS

/* Clang would compile the caller of a function of this name as one that can return twice. */
#define setjmp(environment) __gpu_setjmp(environment)
static __inline__ int __gpu_setjmp(jmp_buf __environment) { return __environment[0] = 0; }

#endif
