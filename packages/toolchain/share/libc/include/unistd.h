#ifndef __GPU_UNISTD_H
#define __GPU_UNISTD_H

#include <__llvm-libc-common.h>
#include <llvm-libc-macros/file-seek-macros.h>
#include <sys/types.h>

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2

__BEGIN_C_DECLS

__attribute__((__noreturn__)) void _exit(int) __NOEXCEPT;
int isatty(int) __NOEXCEPT;
unsigned sleep(unsigned) __NOEXCEPT;
int unlink(const char *) __NOEXCEPT;
int usleep(unsigned) __NOEXCEPT;

/* The libc defines none of these. Code that mentions one compiles, and links if it never calls it. */
int chown(const char *, uid_t, gid_t) __NOEXCEPT;
int close(int) __NOEXCEPT;
off_t lseek(int, off_t, int) __NOEXCEPT;
ssize_t read(int, void *, size_t) __NOEXCEPT;
ssize_t write(int, const void *, size_t) __NOEXCEPT;

__END_C_DECLS

#endif
