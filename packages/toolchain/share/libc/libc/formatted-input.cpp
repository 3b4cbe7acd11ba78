// The scanf family, on LLVM's parser and converters. LLVM's own entry points never return EOF, count the conversions
// that assign nothing, and on a GPU take the end of a file for a character.
#include "src/__support/arg_list.h"
#include "src/stdio/scanf_core/converter.h"
#include "src/stdio/scanf_core/parser.h"

#include <stdarg.h>
#include <stdio.h>

namespace {

using namespace LIBC_NAMESPACE::scanf_core;
using LIBC_NAMESPACE::internal::ArgList;

// A string or a stream. The converters take a zero for the end.
struct Input {
  const char *text;
  FILE *stream;
  bool is_at_end = false;

  [[gnu::noinline]] char take() {
    int character = stream ? fgetc(stream) : *text ? static_cast<unsigned char>(*text++) : EOF;
    is_at_end = character == EOF;
    return is_at_end ? 0 : character;
  }

  [[gnu::noinline]] void give_back(char character) {
    if (is_at_end)
      return;
    if (stream)
      ungetc(static_cast<unsigned char>(character), stream);
    else
      text--;
  }
};

#if __has_include("src/stdio/scanf_core/reader.cpp")
struct InputReader : Reader {
  explicit InputReader(Input &input)
      : Reader(
            &input, [](void *from) -> int { return static_cast<Input *>(from)->take(); },
            [](int character, void *to) { static_cast<Input *>(to)->give_back(character); }) {}
};
#else
// Later releases choose a reader's functions at compile time.
struct InputReader : Reader<InputReader> {
  Input &input;
  explicit InputReader(Input &input) : input(input) {}
  char getc() { return input.take(); }
  void ungetc(int character) { input.give_back(character); }
};
#endif

[[gnu::noinline]] int scan(Input input, const char *format, va_list pointers) {
  ArgList arguments(pointers);
  Parser<ArgList> parser(format, arguments);
  InputReader reader(input);
  int assigned = 0;
  for (FormatSection section; !(section = parser.get_next_section()).raw_string.empty();) {
    int status = section.has_conv ? convert(&reader, section) : raw_match(&reader, section.raw_string);
    if (status != READ_OK)
      return assigned == 0 && input.is_at_end ? EOF : assigned;
    if (section.has_conv && !(section.flags & NO_WRITE) && section.conv_name != 'n' && section.conv_name != '%')
      assigned++;
  }
  return assigned;
}

} // namespace

#define SCAN_ARGUMENTS(...) \
  va_list pointers; \
  va_start(pointers, format); \
  int result = scan(Input{__VA_ARGS__}, format, pointers); \
  va_end(pointers); \
  return result

[[gnu::weak]] int sscanf(const char *text, const char *format, ...) noexcept { SCAN_ARGUMENTS(text, nullptr); }
[[gnu::weak]] int fscanf(FILE *stream, const char *format, ...) noexcept { SCAN_ARGUMENTS(nullptr, stream); }
[[gnu::weak]] int scanf(const char *format, ...) noexcept { SCAN_ARGUMENTS(nullptr, stdin); }

[[gnu::weak]] int vsscanf(const char *text, const char *format, va_list pointers) noexcept {
  return scan({text, nullptr}, format, pointers);
}

[[gnu::weak]] int vfscanf(FILE *stream, const char *format, va_list pointers) noexcept {
  return scan({nullptr, stream}, format, pointers);
}

[[gnu::weak]] int vscanf(const char *format, va_list pointers) noexcept { return vfscanf(stdin, format, pointers); }
