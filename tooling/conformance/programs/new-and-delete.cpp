// Calls each form of `new` and `delete`, from a function that has values in registers across the calls.
#include <new>
#include <stdint.h>
#include <stdio.h>

static void show(const char *form, void *block, size_t alignment) {
  printf("%s: %s\n", form, block && reinterpret_cast<uintptr_t>(block) % alignment == 0 ? "aligned" : "wrong");
}

static void plain(size_t size) {
  void *one = operator new(size), *many = operator new[](size);
  show("new", one, 8);
  show("new[]", many, 8);
  operator delete(one);
  operator delete[](many);
}

static void aligned(size_t size, size_t bytes) {
  std::align_val_t alignment{bytes};
  void *one = operator new(size, alignment), *many = operator new[](size, alignment);
  show("aligned new", one, bytes);
  show("aligned new[]", many, bytes);
  operator delete(one, alignment);
  operator delete[](many, alignment);
}

static void nothrow(size_t size) {
  void *one = operator new(size, std::nothrow), *many = operator new[](size, std::nothrow);
  show("nothrow new", one, 8);
  show("nothrow new[]", many, 8);
  operator delete(one, std::nothrow);
  operator delete[](many, std::nothrow);
}

static void aligned_nothrow(size_t size, size_t bytes) {
  std::align_val_t alignment{bytes};
  void *one = operator new(size, alignment, std::nothrow), *many = operator new[](size, alignment, std::nothrow);
  show("aligned nothrow new", one, bytes);
  show("aligned nothrow new[]", many, bytes);
  operator delete(one, alignment, std::nothrow);
  operator delete[](many, alignment, std::nothrow);
}

static void give_up() {
  puts("the handler was called");
  std::set_new_handler(nullptr);
}

static void too_much() {
  volatile size_t size = SIZE_MAX / 2;
  std::set_new_handler(give_up);
  void *volatile block = operator new(size, std::nothrow);
  puts(block ? "a block" : "no block");
}

int main() {
  too_much();
  for (size_t size = 1, alignment = 32; size < 5000; size *= 70, alignment *= 8) {
    plain(size);
    aligned(size, alignment);
    nothrow(size);
    aligned_nothrow(size, alignment);
  }
}
