// Each thread of a block is a fiber, and a barrier passes the turn to the next one.
#include <stdio.h>
#include <ucontext.h>

#define KERNEL
#define FEW_REGISTERS
#define SHARED static

enum { STACK_BYTES = 1 << 18 };

static u32 current_thread, current_block;
static ucontext_t scheduler, fibers[THREADS];
static u64 results[BLOCKS * THREADS * RESULTS];

#define thread_id() current_thread
#define block_id() current_block

// A double holds every sum that is not too lopsided for its rounding to a half to notice.
static f16 fma_f16(f16 a, f16 b, f16 c) { return (f16)((f64)a * (f64)b + (f64)c); }

static void barrier(void) { swapcontext(&fibers[current_thread], &scheduler); }

// Every lane's value, indexed by lane.
static const u32 *share(u32 value) {
  static u32 values[THREADS + WAVE];
  barrier();
  values[current_thread] = value;
  barrier();
  return values + current_thread / WAVE * WAVE;
}

#define LANE (current_thread % WAVE)

static u64 ballot(int active) {
  const u32 *votes = share(active != 0);
  u64 mask = 0;
  for (int lane = 0; lane < WAVE; lane++) mask |= (u64)votes[lane] << lane;
  return mask;
}

static u32 rank_among(int active) { return __builtin_popcountll(ballot(active) & ((1ull << LANE) - 1)); }

static u32 first_active(int active, u32 value) {
  u64 mask = ballot(active);
  const u32 *values = share(value);
  return active ? values[__builtin_ctzll(mask)] : value;
}

static u32 read_lane(u32 value, u32 lane) { return share(value)[lane % 32]; }
static u32 gather(u32 value, u32 lane) { return share(value)[(LANE & 32) | lane % 32]; }
static u32 scatter_rotated(u32 value, u32 by) { return gather(value, LANE - by); }
static u32 swap_lanes(u32 value, u32 mask) { return gather(value, LANE ^ mask); }

static u32 in_row(u32 old, u32 value, int column) {
  const u32 *values = share(value);
  return column >= 0 && column < 16 ? values[LANE / 16 * 16 + column] : old;
}

#define COLUMN ((int)current_thread % 16)
#define quad_permute(value, picks) in_row(0, value, COLUMN / 4 * 4 + ((picks) >> COLUMN % 4 * 2 & 3))
#define row_shift_left(old, value, by) in_row(old, value, COLUMN + (by))
#define row_shift_right(old, value, by) in_row(old, value, COLUMN - (by))
#define row_rotate_right(value, by) in_row(0, value, (COLUMN + 16 - (by)) % 16)
#define row_mirror(value) in_row(0, value, 15 - COLUMN)

void run(u64 *out, u32 seed);

static u32 finished;

static void run_thread(void) {
  run(results, SEED);
  finished++;
}

int main(void) {
  static char stacks[THREADS][STACK_BYTES];
  for (current_block = 0; current_block < BLOCKS; current_block++) {
    for (u32 thread = 0; thread < THREADS; thread++) {
      getcontext(&fibers[thread]);
      fibers[thread].uc_stack = (stack_t){.ss_sp = stacks[thread], .ss_size = STACK_BYTES};
      fibers[thread].uc_link = &scheduler;
      makecontext(&fibers[thread], run_thread, 0);
    }
    for (finished = 0; finished < THREADS;)
      for (current_thread = 0; current_thread < THREADS; current_thread++)
        swapcontext(&scheduler, &fibers[current_thread]);
  }
  return fwrite(results, sizeof results, 1, stdout) != 1;
}
