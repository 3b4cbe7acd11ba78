#pragma once
#include <stdarg.h>
#include <stddef.h>

typedef struct FILE FILE;

#define stdin ((FILE *)1)
#define stdout ((FILE *)2)
#define stderr ((FILE *)3)
#define EOF (-1)
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2

FILE *fopen(const char *path, const char *mode);
int fclose(FILE *stream);
int fflush(FILE *stream);
int feof(FILE *stream);
int ferror(FILE *stream);
void clearerr(FILE *stream);
int fseek(FILE *stream, long offset, int whence);
long ftell(FILE *stream);

size_t fread(void *items, size_t size, size_t count, FILE *stream);
char *fgets(char *line, int size, FILE *stream);
int fgetc(FILE *stream);
int getchar(void);
int ungetc(int character, FILE *stream);

size_t fwrite(const void *items, size_t size, size_t count, FILE *stream);
int fputs(const char *text, FILE *stream);
int fputc(int character, FILE *stream);
int puts(const char *text);
int putchar(int character);

#if DIALECT >= 19
int printf(const char *format, ...) __attribute__((format(printf, 1, 2)));
int fprintf(FILE *stream, const char *format, ...) __attribute__((format(printf, 2, 3)));
int vfprintf(FILE *stream, const char *format, va_list arguments);
int remove(const char *path);
#endif

#if DIALECT >= 20
int rename(const char *from, const char *to);
#endif
