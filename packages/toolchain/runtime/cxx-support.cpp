// What the C++ language itself calls, and a libc does not provide. It is all weak, so that a
// program may bring its own.

using size_t = __SIZE_TYPE__;

extern "C" {
void *malloc(size_t);
void free(void *);
[[noreturn]] void abort();

[[gnu::weak]] void *__dso_handle;
[[gnu::weak]] void __cxa_pure_virtual() { abort(); }
}

// With no exceptions, running out of memory ends the program.
[[gnu::weak]] void *operator new(size_t size) {
  void *block = malloc(size ? size : 1);
  if (!block)
    abort();
  return block;
}

[[gnu::weak]] void *operator new[](size_t size) { return operator new(size); }
[[gnu::weak]] void operator delete(void *block) noexcept { free(block); }
[[gnu::weak]] void operator delete[](void *block) noexcept { operator delete(block); }
[[gnu::weak]] void operator delete(void *block, size_t) noexcept { operator delete(block); }
[[gnu::weak]] void operator delete[](void *block, size_t) noexcept { operator delete[](block); }
