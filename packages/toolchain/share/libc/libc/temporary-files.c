#include <stdio.h>

[[gnu::weak]] char *tmpnam(char *name) {
  static char shared[L_tmpnam];
  FILE *source = fopen("/dev/urandom", "rb");
  if (!source)
    return nullptr;
  unsigned long random;
  size_t count = fread(&random, sizeof random, 1, source);
  fclose(source);
  if (count != 1)
    return nullptr;

  // The digits are written here because snprintf would add seconds to the link.
  static const char PREFIX[] = "/tmp/gpu-";
  if (!name)
    name = shared;
  char *end = __builtin_mempcpy(name, PREFIX, sizeof PREFIX - 1);
  for (int digit = 0; digit < 16; digit++, random >>= 4)
    *end++ = "0123456789abcdef"[random & 15];
  *end = 0;
  return name;
}

[[gnu::weak]] FILE *tmpfile(void) {
  char name[L_tmpnam];
  FILE *stream = tmpnam(name) ? fopen(name, "w+bx") : nullptr;
  if (stream)
    remove(name);
  return stream;
}
