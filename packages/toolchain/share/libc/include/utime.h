/* The libc does not define this function. Code that mentions it compiles, and links if it never calls it. */
#ifndef __GPU_UTIME_H
#define __GPU_UTIME_H

#include <__llvm-libc-common.h>
#include <sys/types.h>

struct utimbuf {
  time_t actime, modtime;
};

__BEGIN_C_DECLS

int utime(const char *, const struct utimbuf *) __NOEXCEPT;

__END_C_DECLS

#endif
