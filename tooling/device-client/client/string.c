#include <stdlib.h>
#include <string.h>

size_t strlen(const char *text) {
  size_t length = 0;
  while (text[length])
    length++;
  return length;
}

int strncmp(const char *left, const char *right, size_t limit) {
  for (size_t at = 0; at < limit; at++)
    if (left[at] != right[at] || !left[at])
      return (unsigned char)left[at] - (unsigned char)right[at];
  return 0;
}

int strcmp(const char *left, const char *right) { return strncmp(left, right, (size_t)-1); }

void *memcpy(void *to, const void *from, size_t size) {
  for (size_t at = 0; at < size; at++)
    ((char *)to)[at] = ((const char *)from)[at];
  return to;
}

void *memset(void *to, int byte, size_t size) {
  for (size_t at = 0; at < size; at++)
    ((char *)to)[at] = byte;
  return to;
}

int atoi(const char *text) {
  while (*text == ' ' || (*text >= '\t' && *text <= '\r'))
    text++;
  int sign = *text == '-' ? -1 : 1, value = 0;
  if (*text == '-' || *text == '+')
    text++;
  for (; *text >= '0' && *text <= '9'; text++)
    value = value * 10 + sign * (*text - '0');
  return value;
}
