// What the C++ language itself calls, and a libc does not provide. It is all weak, so a program may bring its own.
#include <stdlib.h>

namespace std {
enum class align_val_t : size_t;
struct nothrow_t {};
[[gnu::weak]] extern const nothrow_t nothrow{};
} // namespace std

using std::align_val_t;
using std::nothrow_t;

extern "C" {
[[gnu::weak]] void *__dso_handle;
[[gnu::weak]] void __cxa_pure_virtual() { abort(); }
}

// With no exceptions, running out of memory ends the program.
static void *or_abort(void *block) {
  if (!block)
    abort();
  return block;
}

static void *allocate(size_t size) { return malloc(size ? size : 1); }

// Not every release's malloc can align a block. This takes a larger one, and keeps its address below the aligned part.
static void *allocate(size_t size, align_val_t wanted) {
  size_t alignment = static_cast<size_t>(wanted), padded;
  if (__builtin_add_overflow(size, alignment + sizeof(void *), &padded))
    return nullptr;
  void **block = static_cast<void **>(malloc(padded));
  if (!block)
    return nullptr;
  void **aligned = __builtin_align_up(block + 1, alignment);
  aligned[-1] = block;
  return aligned;
}

[[gnu::weak]] void *operator new(size_t size) { return or_abort(allocate(size)); }
[[gnu::weak]] void *operator new[](size_t size) { return operator new(size); }
[[gnu::weak]] void *operator new(size_t size, const nothrow_t &) noexcept { return allocate(size); }
[[gnu::weak]] void *operator new[](size_t size, const nothrow_t &) noexcept { return allocate(size); }

[[gnu::weak]] void operator delete(void *block) noexcept { free(block); }
[[gnu::weak]] void operator delete[](void *block) noexcept { operator delete(block); }
[[gnu::weak]] void operator delete(void *block, size_t) noexcept { operator delete(block); }
[[gnu::weak]] void operator delete[](void *block, size_t) noexcept { operator delete[](block); }
[[gnu::weak]] void operator delete(void *block, const nothrow_t &) noexcept { operator delete(block); }
[[gnu::weak]] void operator delete[](void *block, const nothrow_t &) noexcept { operator delete[](block); }

[[gnu::weak]] void *operator new(size_t size, align_val_t alignment) { return or_abort(allocate(size, alignment)); }
[[gnu::weak]] void *operator new[](size_t size, align_val_t alignment) { return operator new(size, alignment); }

[[gnu::weak]] void *operator new(size_t size, align_val_t alignment, const nothrow_t &) noexcept {
  return allocate(size, alignment);
}

[[gnu::weak]] void *operator new[](size_t size, align_val_t alignment, const nothrow_t &) noexcept {
  return allocate(size, alignment);
}

[[gnu::weak]] void operator delete(void *block, align_val_t) noexcept {
  if (block)
    free(static_cast<void **>(block)[-1]);
}

[[gnu::weak]] void operator delete[](void *block, align_val_t alignment) noexcept { operator delete(block, alignment); }

[[gnu::weak]] void operator delete(void *block, size_t, align_val_t alignment) noexcept {
  operator delete(block, alignment);
}

[[gnu::weak]] void operator delete[](void *block, size_t, align_val_t alignment) noexcept {
  operator delete[](block, alignment);
}

[[gnu::weak]] void operator delete(void *block, align_val_t alignment, const nothrow_t &) noexcept {
  operator delete(block, alignment);
}

[[gnu::weak]] void operator delete[](void *block, align_val_t alignment, const nothrow_t &) noexcept {
  operator delete[](block, alignment);
}
