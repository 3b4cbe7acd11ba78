#include "lanes.h"
#include "rpc.h"
#include <stdio.h>
#include <string.h>

// A FILE pointer is the protocol's own value: 1 to 3 for the standard streams, or the host's handle.
#define HANDLE(stream) ((uintptr_t)(stream))

static void send_string(struct port *port, const char *text) { rpc_send_bytes(port, text, strlen(text) + 1); }

// Writes come in threes: for stdout, for stderr, and for a handle that is sent first. A port has one
// opcode, so the lanes of a wave that write to different kinds of stream take turns.
#define BY_STREAM(exchange, to_stdout, stream, ...)                                                          \
  (stream == stdout   ? exchange(to_stdout, NULL, __VA_ARGS__)                                               \
   : stream == stderr ? exchange(to_stdout + 1, NULL, __VA_ARGS__)                                           \
                      : exchange(to_stdout + 2, &stream, __VA_ARGS__))

static struct port open_for_writing(enum opcode opcode, FILE **file) {
  struct port port = rpc_open(opcode);
  if (file)
    rpc_send(&port, HANDLE(*file), 0, 0);
  return port;
}

static size_t write_bytes(enum opcode opcode, FILE **file, const void *bytes, size_t length) {
  struct port port = open_for_writing(opcode, file);
  rpc_send_bytes(&port, bytes, length);
  return rpc_finish(&port);
}

size_t fwrite(const void *items, size_t size, size_t count, FILE *stream) {
  return size ? BY_STREAM(write_bytes, WRITE_TO_STDOUT, stream, items, size * count) / size : 0;
}

int fputs(const char *text, FILE *stream) {
  size_t length = strlen(text);
  return fwrite(text, 1, length, stream) == length ? 0 : EOF;
}

int fputc(int character, FILE *stream) {
  unsigned char byte = character;
  return fwrite(&byte, 1, 1, stream) == 1 ? byte : EOF;
}

int putchar(int character) { return fputc(character, stdout); }

int puts(const char *text) {
  size_t length = strlen(text);
  struct port port = rpc_open(WRITE_TO_STDOUT_NEWLINE);
  rpc_send_bytes(&port, text, length);
  return rpc_finish(&port) == length + 1 ? 0 : EOF;
}

size_t fread(void *items, size_t size, size_t count, FILE *stream) {
  if (size == 0)
    return 0;
  struct port port = rpc_open(READ_FROM_STREAM);
  rpc_send(&port, size * count, HANDLE(stream), 0);
  rpc_receive_bytes(&port, items);
  return rpc_finish(&port) / size;
}

int fgetc(FILE *stream) {
  unsigned char byte;
  return fread(&byte, 1, 1, stream) == 1 ? byte : EOF;
}

int getchar(void) { return fgetc(stdin); }

char *fgets(char *line, int size, FILE *stream) {
  if (size < 1)
    return NULL;
  struct port port = rpc_open(READ_FGETS);
  rpc_send(&port, size, HANDLE(stream), 0);
  size_t length = rpc_receive_bytes(&port, line);
  rpc_close(&port);
  return length ? line : NULL;
}

FILE *fopen(const char *path, const char *mode) {
  struct port port = rpc_open(OPEN_FILE);
  send_string(&port, path);
  memcpy(rpc_claim(&port)->byte, mode, strlen(mode) + 1);
  rpc_post(&port);
  return (FILE *)rpc_finish(&port);
}

int fclose(FILE *stream) { return rpc_call(CLOSE_FILE, HANDLE(stream), 0, 0) ? EOF : 0; }
int feof(FILE *stream) { return rpc_call(FEOF, HANDLE(stream), 0, 0); }
int ferror(FILE *stream) { return rpc_call(FERROR, HANDLE(stream), 0, 0); }
void clearerr(FILE *stream) { rpc_call(CLEARERR, HANDLE(stream), 0, 0); }
int fseek(FILE *stream, long offset, int whence) { return rpc_call(FSEEK, HANDLE(stream), offset, whence); }
long ftell(FILE *stream) { return rpc_call(FTELL, HANDLE(stream), 0, 0); }
int fflush(FILE *stream) { return rpc_call(FFLUSH, HANDLE(stream), 0, 0); }
int ungetc(int character, FILE *stream) { return rpc_call(UNGETC, character, HANDLE(stream), 0); }

#if DIALECT >= 19

#ifdef __AMDGPU__
#define NATIVE_PRINTF PRINTF_TO_STDOUT_PACKED
#else
#define NATIVE_PRINTF PRINTF_TO_STDOUT
#endif

// The host does the formatting. On both vendors a va_list is the address of a block of arguments.
static int print(enum opcode opcode, FILE **file, const char *format, va_list arguments) {
  struct port port = open_for_writing(opcode, file);
  send_string(&port, format);
  rpc_send_bytes(&port, (const void *)arguments, rpc_receive(&port)->word[0]);
  for (;;) {
    const union slot *reply = rpc_receive(&port);
    const char *wanted = (const char *)reply->word[1];
    if (!ballot(port.lanes, wanted)) {
      int written = reply->word[0];
      rpc_close(&port);
      return written;
    }
    rpc_send_bytes(&port, wanted, wanted ? strlen(wanted) + 1 : 0);
  }
}

int vfprintf(FILE *stream, const char *format, va_list arguments) {
  return BY_STREAM(print, NATIVE_PRINTF, stream, format, arguments);
}

int fprintf(FILE *stream, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int written = vfprintf(stream, format, arguments);
  va_end(arguments);
  return written;
}

int printf(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int written = vfprintf(stdout, format, arguments);
  va_end(arguments);
  return written;
}

int remove(const char *path) {
  struct port port = rpc_open(REMOVE);
  send_string(&port, path);
  return rpc_finish(&port);
}

#endif

#if DIALECT >= 20

int rename(const char *from, const char *to) {
  struct port port = rpc_open(RENAME);
  send_string(&port, from);
  send_string(&port, to);
  return rpc_finish(&port);
}

int system(const char *command) {
  struct port port = rpc_open(SYSTEM);
  send_string(&port, command);
  return rpc_finish(&port);
}

#endif
