// Clang initializes a local static as `if (!guard.is_done && acquire(&guard)) { initialize; release(&guard); }`.
// These functions let one thread of the launch do that, and make the others wait for it.

namespace {

// The C++ ABI gives a guard 8 bytes, and defines only the first.
struct Guard {
  unsigned is_done;
  unsigned is_claimed;
};

#ifdef __AMDGPU__
void fence() { __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "agent"); }
void pause() { __builtin_amdgcn_s_sleep(2); }

// The lanes of a wave run in step, so one that waited for another would wait for ever. The first active lane acts for
// the wave. The rest skip the initialization, and stand still after it until that lane has joined them.
bool takes_part() {
  unsigned lane = __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
  return lane == __builtin_amdgcn_readfirstlane(lane);
}
#else
void fence() { __nvvm_membar_gl(); }
void pause() {}

// From sm_70, a thread makes progress while others of its warp wait.
bool takes_part() { return true; }
#endif

// Returns true if this thread is to initialize, and otherwise waits until another has.
bool claim(Guard *guard) {
  if (__atomic_exchange_n(&guard->is_claimed, 1, __ATOMIC_RELAXED) == 0)
    return true;
  while (!__atomic_load_n(&guard->is_done, __ATOMIC_RELAXED))
    pause();
  return false;
}

} // namespace

extern "C" {

[[gnu::weak, gnu::noinline]] int __cxa_guard_acquire(Guard *guard) {
  bool initializes = takes_part() && claim(guard);
  fence();
  return initializes;
}

[[gnu::weak, gnu::noinline]] void __cxa_guard_release(Guard *guard) {
  // If the optimizer knew that this leaves the static alone, it could read it early for the lanes that skipped ahead.
  asm volatile("" ::: "memory");
  fence();
  __atomic_store_n(&guard->is_done, 1, __ATOMIC_RELAXED);
}
}
