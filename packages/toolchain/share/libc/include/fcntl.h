/* The libc has no file descriptors. Code that mentions `open` compiles, and links if it never calls it. */
#ifndef __GPU_FCNTL_H
#define __GPU_FCNTL_H

#include <__llvm-libc-common.h>
#include <sys/types.h>

#define O_RDONLY 0
#define O_WRONLY 01
#define O_RDWR 02
#define O_CREAT 0100
#define O_EXCL 0200
#define O_TRUNC 01000
#define O_APPEND 02000

__BEGIN_C_DECLS

int open(const char *, int, ...) __NOEXCEPT;

__END_C_DECLS

#endif
