// A FILE is a handle to a stream of the host, so these are built on the calls that the host serves.
#include <errno.h>
#include <stdio.h>
#include <string.h>

[[gnu::weak]] void rewind(FILE *stream) {
  fseek(stream, 0, SEEK_SET);
  clearerr(stream);
}

[[gnu::weak]] int fseeko(FILE *stream, off_t offset, int whence) { return fseek(stream, offset, whence); }
[[gnu::weak]] off_t ftello(FILE *stream) { return ftell(stream); }

[[gnu::weak]] int fgetpos(FILE *stream, fpos_t *position) {
  *position = ftell(stream);
  return *position < 0 ? -1 : 0;
}

[[gnu::weak]] int fsetpos(FILE *stream, const fpos_t *position) { return fseek(stream, *position, SEEK_SET); }

// The device buffers nothing, and each write has reached the host when it returns. That suits every mode.
[[gnu::weak]] int setvbuf(FILE *, char *, int mode, size_t) {
  return mode == _IOFBF || mode == _IOLBF || mode == _IONBF ? 0 : -1;
}

[[gnu::weak]] void setbuf(FILE *, char *) {}

// The host has no call that points a handle at another file.
[[gnu::weak]] FILE *freopen(const char *, const char *, FILE *) {
  errno = ENOSYS;
  return nullptr;
}

[[gnu::weak]] void perror(const char *prefix) {
  bool has_prefix = prefix && *prefix;
  fprintf(stderr, "%s%s%s\n", has_prefix ? prefix : "", has_prefix ? ": " : "", strerror(errno));
}
