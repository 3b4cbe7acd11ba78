#pragma once
#include <stddef.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1

void *malloc(size_t size);
void *calloc(size_t count, size_t size);
void free(void *block);

_Noreturn void exit(int status);
_Noreturn void abort(void);
int atexit(void (*handler)(void));

char *getenv(const char *name);
int atoi(const char *text);

#if DIALECT >= 20
int system(const char *command);
#endif
