// Kernels whose symbols are mangled as C++ ones are. Each stores a number of its own.

#include "../client/lanes.h"

#define MANGLED __attribute__((overloadable))

KERNEL MANGLED void only(uint32_t *out) { *out = 1; }
KERNEL MANGLED void store(uint32_t *out) { *out = 2; }
KERNEL MANGLED void store(uint32_t *out, uint32_t value) { *out = value; }
