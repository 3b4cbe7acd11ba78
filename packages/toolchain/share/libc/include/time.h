#ifndef __GPU_TIME_H
#define __GPU_TIME_H

#define __need_size_t
#define __need_NULL
#include <stddef.h>

#ifndef TIME_UTC
#define TIME_UTC 1
#endif
#ifndef TIME_MONOTONIC
#define TIME_MONOTONIC 2
#endif

__BEGIN_C_DECLS

char *asctime(const struct tm *) __NOEXCEPT;
char *asctime_r(const struct tm *, char *) __NOEXCEPT;
char *ctime(const time_t *) __NOEXCEPT;
struct tm *gmtime(const time_t *) __NOEXCEPT;
struct tm *gmtime_r(const time_t *, struct tm *) __NOEXCEPT;
struct tm *localtime(const time_t *) __NOEXCEPT;
struct tm *localtime_r(const time_t *, struct tm *) __NOEXCEPT;
size_t strftime(char *__restrict, size_t, const char *__restrict, const struct tm *__restrict) __NOEXCEPT;
time_t time(time_t *) __NOEXCEPT;
int timespec_get(struct timespec *, int) __NOEXCEPT;

__END_C_DECLS

#endif
