// Kernels for the tests of the checks `races` and `barriers`. Each takes zeroed words, and runs in blocks of 128 threads.
// A comment that starts with "@" names a line for the tests.

#define KERNEL(name) __attribute__((amdgpu_kernel, visibility("protected"))) void name(int *data)
#define SHARED static __attribute__((address_space(3), loader_uninitialized))
#define INLINE static inline __attribute__((always_inline))

enum { THREADS = 128, OTHER_WAVE = 64, FLAG = 1024, RESULT = 2048 };

#define THREAD __builtin_amdgcn_workitem_id_x()
#define BLOCK __builtin_amdgcn_workgroup_id_x()
#define ID (BLOCK * THREADS + THREAD)
#define BLOCKS (__builtin_amdgcn_grid_size_x() / THREADS)

#define DEVICE __MEMORY_SCOPE_DEVICE
#define GROUP __MEMORY_SCOPE_WRKGRP
#define LOAD(at, order, scope) __scoped_atomic_load_n(at, __ATOMIC_##order, scope)
#define STORE(at, value, order, scope) __scoped_atomic_store_n(at, value, __ATOMIC_##order, scope)
#define ADD(at, value, order, scope) __scoped_atomic_fetch_add(at, value, __ATOMIC_##order, scope)
#define SWAP(at, value, order, scope) __scoped_atomic_exchange_n(at, value, __ATOMIC_##order, scope)

INLINE void fence(void) { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }

__attribute__((nodebug)) INLINE void barrier(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// Barriers

INLINE void reverse(int *data, int waits) {
  SHARED int tile[THREADS];
  tile[THREAD] = ID; // @reverse-write
  if (waits) barrier();
  data[ID] = tile[THREADS - 1 - THREAD]; // @reverse-read
}
KERNEL(reverse_with_barrier) { reverse(data, 1); }
KERNEL(reverse_without_barrier) { reverse(data, 0); }

INLINE void rotate(int *data, int waits) {
  SHARED int tile[THREADS];
  int value = THREAD;
#pragma nounroll
  for (int round = 0; round < 3; round++) {
    tile[THREAD] = value;
    barrier();
    value += tile[(THREAD + OTHER_WAVE) % THREADS];
    if (waits) barrier();
  }
  data[ID] = value;
}
KERNEL(rotate_with_barriers) { rotate(data, 1); }
KERNEL(rotate_overwriting_early) { rotate(data, 0); }

KERNEL(exchange_in_block) {
  data[ID] = ID;
  barrier();
  data[RESULT + ID] = data[ID ^ OTHER_WAVE];
}

KERNEL(exchange_between_blocks) {
  data[ID] = ID;
  barrier();
  data[RESULT + ID] = data[ID ^ THREADS];
}

KERNEL(read_after_writer_returned) {
  SHARED int tile[THREADS];
  tile[THREAD] = THREAD;
  if (THREAD >= OTHER_WAVE) return;
  barrier();
  data[ID] = tile[THREAD + OTHER_WAVE];
}

KERNEL(all_read_and_one_writes) {
  data[RESULT + ID] = data[THREAD % 2];
  barrier();
  if (ID == THREADS * BLOCKS - 1) data[0] = 1;
}

#ifdef __GFX12__
INLINE void signal(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier_signal(-1);
}

INLINE void wait(void) {
  __builtin_amdgcn_s_barrier_wait(-1);
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

INLINE void split(int *data, int is_late) {
  if (!is_late) data[ID] = ID;
  signal();
  if (is_late) data[ID] = ID;
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  wait();
  data[RESULT + ID] = data[ID ^ OTHER_WAVE];
}
KERNEL(write_before_signal) { split(data, 0); }
KERNEL(write_after_signal) { split(data, 1); }

// Every wave reads the word in time, but one reads it again too late.
KERNEL(read_after_signal) {
  int *word = data + THREADS * BLOCK + THREAD % 2;
  data[RESULT + ID] = *word;
  signal();
  if (THREAD >= 96) data[FLAG + ID] = *word;
  wait();
  if (THREAD < 2) *word = 1;
}
#endif

// Bytes and values

KERNEL(neighbouring_bytes) {
  if (THREAD % OTHER_WAVE == 0) ((char *)data)[2 * BLOCK + THREAD / OTHER_WAVE] = ID + 1;
}

KERNEL(byte_within_word) {
  if (ID == 0) data[0] = -1;
  if (ID == THREADS) ((char *)data)[2] = 1;
}

KERNEL(same_value) { data[0] = 7; }
KERNEL(lanes_store_their_own) {
  if (ID < 2) data[0] = ID;
}

KERNEL(lanes_exchange) {
  SHARED int tile[THREADS];
  tile[THREAD] = THREAD;
  __builtin_amdgcn_wave_barrier();
  data[ID] = tile[THREAD ^ 1];
}

__attribute__((noinline)) static void put(int *at, int value) { *at = value; /* @put */ }
__attribute__((noinline)) static int get(int *at, int index) { return at[index]; /* @get */ }

KERNEL(through_calls) {
  if (ID == 0) put(data + THREAD, 1);                   // @put-caller
  if (ID == THREADS + 3) data[1] = get(data, THREAD % 3);  // @get-caller
}

// Atomics

INLINE void histogram(int *data, int waits) {
  SHARED int bins[4];
  if (THREAD < 4) bins[THREAD] = 0;
  if (waits) barrier();
  ADD(&bins[THREAD % 4], 1, RELAXED, GROUP);
  barrier();
  if (THREAD < 4) ADD(&data[THREAD], bins[THREAD], RELAXED, DEVICE);
}
KERNEL(histogram_with_barrier) { histogram(data, 1); }
KERNEL(histogram_cleared_late) { histogram(data, 0); }

KERNEL(increment) {
  if (THREAD == 0) data[0]++;
}

KERNEL(volatile_increment) {
  if (THREAD == 0) ++*(volatile int *)data;
}

KERNEL(volatile_stores) {
  if (THREAD == 0) *(volatile int *)data = BLOCK;
}

KERNEL(total_read_early) {
  if (THREAD != 0) return;
  ADD(data, 1, RELAXED, DEVICE);
  data[RESULT + BLOCK] = data[0];
}

KERNEL(compare_and_swap_loop) {
  int *at = data + THREAD % 2, old = *at;
  while (!__scoped_atomic_compare_exchange_n(at, &old, 3 * old + 1, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED, DEVICE)) {}
}

// An atomic of one byte is a compare-and-swap of the whole word.
KERNEL(atomic_byte_beside_plain_one) {
  if (ID == 0) ((char *)data)[1] = 1;
  else ADD((char *)data + 2 * (THREAD % 2), 1, RELAXED, DEVICE);
}

KERNEL(counter_of_narrow_scope) { ADD(data, 1, RELAXED, GROUP); }

KERNEL(tickets_order_nothing) {
  if (THREAD != 0) return;
  int seen = data[1];
  data[1] = seen + ADD(data, 1, RELAXED, DEVICE) + 1;
}

// Hand-offs

#define HAND_OFF(name, reader, write_order, read_order, scope)  \
  KERNEL(name) {                                                \
    if (ID == 0) {                                              \
      data[0] = 42;                                             \
      STORE(data + FLAG, 1, write_order, scope);                \
    } else if (ID == reader) {                                  \
      while (!LOAD(data + FLAG, read_order, scope)) {}          \
      data[RESULT] = data[THREAD % OTHER_WAVE];                 \
    }                                                           \
  }
HAND_OFF(hand_off, THREADS, RELEASE, ACQUIRE, DEVICE)
HAND_OFF(hand_off_in_block, OTHER_WAVE, RELEASE, ACQUIRE, GROUP)
HAND_OFF(hand_off_of_narrow_scope, THREADS, RELEASE, ACQUIRE, GROUP)
HAND_OFF(hand_off_without_release, THREADS, RELAXED, ACQUIRE, DEVICE)
HAND_OFF(hand_off_without_acquire, THREADS, RELEASE, RELAXED, DEVICE)

KERNEL(release_for_block_alone) {
  if (ID == 0) {
    data[0] = 42;
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    STORE(data + FLAG, 1, RELAXED, DEVICE);
  } else if (ID == THREADS) {
    while (!LOAD(data + FLAG, ACQUIRE, DEVICE)) {}
    data[RESULT] = data[THREAD];
  }
}

KERNEL(flag_set_by_plain_store) {
  if (ID == 0) data[FLAG] = 1;
  if (ID == THREADS) data[RESULT] = LOAD(data + FLAG, RELAXED, DEVICE);
}

KERNEL(flag_set_too_soon) {
  if (ID == 0) {
    STORE(data + FLAG, 1, RELEASE, DEVICE);
    fence();
    data[0] = 42;
  } else if (ID == THREADS) {
    while (!LOAD(data + FLAG, ACQUIRE, DEVICE)) {}
    data[RESULT] = data[THREAD];
  }
}

// This is how CUDA programs did it before there were atomic loads. The reader hands the flag back.
KERNEL(hand_off_by_volatile_flag) {
  volatile int *flag = data + FLAG;
  if (ID == 0) {
    data[0] = 42;
    fence();
    *flag = 1;
  } else if (ID == THREADS) {
    while (!*flag) {}
    fence();
    data[RESULT] = data[THREAD];
    *flag = 0;
  }
}

KERNEL(hand_off_in_lds) {
  SHARED int flag, value;
  if (THREAD == 0) flag = 0;
  barrier();
  if (THREAD == OTHER_WAVE) {
    value = BLOCK;
    STORE(&flag, 1, RELEASE, GROUP);
  } else if (THREAD == 0) {
    while (!LOAD(&flag, ACQUIRE, GROUP)) {}
    data[BLOCK] = value;
  }
}

// The blocks take turns, and what one thread has acquired reaches its block through a barrier.
KERNEL(chain_of_blocks) {
  if (THREAD == 0)
    while (LOAD(data + FLAG, ACQUIRE, DEVICE) != (int)BLOCK) {}
  barrier();
  data[(THREAD + OTHER_WAVE * BLOCK) % THREADS] += 1;
  barrier();
  if (THREAD == OTHER_WAVE) STORE(data + FLAG, BLOCK + 1, RELEASE, DEVICE);
}

KERNEL(last_block_sums) {
  if (THREAD != 0) return;
  data[BLOCK] = BLOCK + 1;
  fence();
  if (ADD(data + FLAG, 1, RELAXED, DEVICE) != (int)BLOCKS - 1) return;
  for (unsigned block = 0; block < BLOCKS; block++) data[RESULT] += data[block];
  data[FLAG] = 0;
}

INLINE void count_under_lock(int *lock, int *count) {
  if (THREAD % OTHER_WAVE != 0) return;
  while (SWAP(lock, 1, ACQUIRE, DEVICE)) {}
  *count += 1;
  STORE(lock, 0, RELEASE, DEVICE);
}
KERNEL(one_lock) { count_under_lock(data + FLAG, data); }
KERNEL(lock_for_each_block) { count_under_lock(data + FLAG + BLOCK, data); }

KERNEL(lock_in_lds) {
  SHARED int lock, count;
  if (THREAD == 0) lock = count = 0;
  barrier();
  count_under_lock((int *)&lock, (int *)&count);
  barrier();
  data[ID] = count;
}

// Divergent barriers

KERNEL(lanes_skip_a_barrier) {
  if (THREAD % 2) barrier(); // @skipped
  data[ID] = 1;
  barrier(); // @reached
  data[RESULT + ID] = 1;
}

KERNEL(waves_skip_a_barrier) {
  if (THREAD < OTHER_WAVE) barrier();
  data[ID] = 1;
  barrier();
  data[RESULT + ID] = 1;
}

KERNEL(barrier_in_uneven_loop) {
  for (unsigned at = THREAD; at < 200; at += THREADS) {
    data[200 * BLOCK + at] = 1;
    barrier();
  }
  barrier();
}

KERNEL(lanes_return_early) {
  if (THREAD % 3 == 0) return;
  barrier();
  data[ID] = 1;
  barrier();
  data[RESULT + ID] = 1;
}
