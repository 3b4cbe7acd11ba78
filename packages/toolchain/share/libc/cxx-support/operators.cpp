// What the C++ language itself calls, and a libc does not provide. It is all weak, so a program may bring its own.
#include <stdlib.h>

namespace std {
enum class align_val_t : size_t;
struct nothrow_t {};
[[gnu::weak]] extern const nothrow_t nothrow{};

using new_handler = void (*)();
// In a program that never sets this, the link drops the call of it, which would cost a dynamic stack.
static new_handler handler;

[[gnu::weak]] new_handler get_new_handler() noexcept { return handler; }

[[gnu::weak]] new_handler set_new_handler(new_handler next) noexcept {
  new_handler previous = handler;
  handler = next;
  return previous;
}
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

static void *allocate(size_t size) {
  void *block;
  while (!(block = malloc(size ? size : 1)) && std::handler)
    std::handler();
  return block;
}

// Not every release's malloc can align a block. This takes a larger one, and keeps its address below the aligned part.
static void *allocate(size_t size, align_val_t wanted) {
  size_t alignment = static_cast<size_t>(wanted);
  size_t padded = __builtin_elementwise_add_sat(size, alignment + sizeof(void *));
  void **block = static_cast<void **>(allocate(padded));
  if (!block)
    return nullptr;
  void **aligned = __builtin_align_up(block + 1, alignment);
  aligned[-1] = block;
  return aligned;
}

// A link would make a hidden operator local. AMD's back end then lets it clobber registers that its callers count on.
#pragma GCC visibility push(default)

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

#pragma GCC visibility pop
