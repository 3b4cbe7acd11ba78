#ifndef __GPU_STDIO_H
#define __GPU_STDIO_H

#define FILENAME_MAX 4096
#define FOPEN_MAX 16
#define L_tmpnam 48
#define TMP_MAX 10000

typedef long fpos_t;

__BEGIN_C_DECLS

/* The libc does not define this, but <fstream> mentions it. */
FILE *fdopen(int, const char *) __NOEXCEPT;

int fgetpos(FILE *__restrict, fpos_t *__restrict) __NOEXCEPT;
int fileno(FILE *) __NOEXCEPT;
FILE *freopen(const char *__restrict, const char *__restrict, FILE *__restrict) __NOEXCEPT;
int fscanf(FILE *__restrict, const char *__restrict, ...) __NOEXCEPT;
int fseeko(FILE *, off_t, int) __NOEXCEPT;
int fsetpos(FILE *, const fpos_t *) __NOEXCEPT;
off_t ftello(FILE *) __NOEXCEPT;
void perror(const char *) __NOEXCEPT;
int rename(const char *, const char *) __NOEXCEPT;
void rewind(FILE *) __NOEXCEPT;
int scanf(const char *__restrict, ...) __NOEXCEPT;
void setbuf(FILE *__restrict, char *__restrict) __NOEXCEPT;
int setvbuf(FILE *__restrict, char *__restrict, int, size_t) __NOEXCEPT;
FILE *tmpfile(void) __NOEXCEPT;
char *tmpnam(char *) __NOEXCEPT;
int vfscanf(FILE *__restrict, const char *__restrict, __builtin_va_list) __NOEXCEPT;
int vscanf(const char *__restrict, __builtin_va_list) __NOEXCEPT;
int vsscanf(const char *__restrict, const char *__restrict, __builtin_va_list) __NOEXCEPT;

__END_C_DECLS

#endif
