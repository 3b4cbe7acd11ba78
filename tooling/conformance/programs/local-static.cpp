// Every thread reaches two local statics at once. Each must be made once, and no thread may see one half made.
#include <gpu.h>
#include <stdio.h>

static unsigned constructions;

struct Slow {
  volatile int sum = 0;
  explicit Slow(int terms) {
    __atomic_fetch_add(&constructions, 1, __ATOMIC_RELAXED);
    for (int n = 1; n <= terms; n++)
      sum = sum + n;
    // A host call lets the other waves run.
    fputs("made\n", stdout);
    sum = sum + 1;
  }
};

static int inner() {
  static Slow slow(10);
  return slow.sum;
}

static int outer() {
  static Slow slow(inner());
  static int copy = slow.sum;
  return copy;
}

int main() {
  // The odd lanes arrive apart from the even ones.
  if (gpu_thread_id() % 2 && inner() != 56)
    return 1;
  return outer() != 56 * 57 / 2 + 1 || __atomic_load_n(&constructions, __ATOMIC_RELAXED) != 2;
}
