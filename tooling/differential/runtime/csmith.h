// Stands in for csmith's own header, so that its programs need no libc and run as one thread of a kernel.
#define BLOCKS 1
#define THREADS 1
#define RESULTS 1
#include "platform.h"
#include <float.h>
#include <limits.h>

#define STATIC static
#define UNDEFINED(value) (value)
#define LOG_INDEX
#define LOG_EXEC
#define UNSAFE_FLOAT
#define FUNC_NAME(name) safe_##name
#include <csmith/safe_math.h>

static u64 crc32_context;

static void transparent_crc(u64 value, const char *name, int verbose) {
  crc32_context = (crc32_context ^ value) * 0x100000001b3 + (crc32_context >> 29);
}

#define crc32_gentab()
#define platform_main_begin()
#define platform_main_end(checksum, verbose)
#define printf(...)
#define main csmith_main

int csmith_main(void);

KERNEL void run(u64 *out, u32 seed) {
  csmith_main();
  out[0] = crc32_context;
}
