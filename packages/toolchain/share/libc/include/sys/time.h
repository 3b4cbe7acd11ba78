#ifndef __GPU_SYS_TIME_H
#define __GPU_SYS_TIME_H

#include <time.h>

__BEGIN_C_DECLS

int gettimeofday(struct timeval *__restrict, void *__restrict) __NOEXCEPT;

__END_C_DECLS

#endif
