#ifndef __GPU_STDLIB_H
#define __GPU_STDLIB_H

__BEGIN_C_DECLS

void *aligned_alloc(size_t, size_t) __NOEXCEPT;
void *calloc(size_t, size_t) __NOEXCEPT;
char *getenv(const char *) __NOEXCEPT;
int mblen(const char *, size_t) __NOEXCEPT;
int posix_memalign(void **, size_t, size_t) __NOEXCEPT;
int system(const char *) __NOEXCEPT;

__END_C_DECLS

#endif
