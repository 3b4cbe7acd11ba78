// Kernels that read memory which nothing has written. In those called wrong_*, that matters: a comment marks the read,
// and the branch or the address that it decides. Those called right_* are correct. Each runs as one block of 64 threads.
#include <gpu.h>

// `zeros` is the host's, and keeps the compiler from knowing any value. Nothing has written to `fresh`.
#define CASE(name) GPU_KERNEL void name(volatile int *out, const volatile int *zeros, int *fresh)
#define THREAD gpu_thread_in_block()
#define OUT_OF_LINE static __attribute__((noinline))

GPU_SHARED int tile[128];

/** Makes the compiler forget what memory holds. */
static inline __attribute__((always_inline, nodebug)) void escape(const void *pointer) {
  __asm__ volatile("" : : "v"(pointer) : "memory");
}

CASE(wrong_lds_branch) {
  if (THREAD != 37) tile[THREAD] = 1;
  gpu_barrier();
  int value = tile[THREAD + zeros[0]]; // read
  if (value > 0) out[THREAD] = 1;      // branch
}

CASE(wrong_stack_address) {
  int indices[4];
  indices[0] = indices[1] = indices[3] = 0;
  escape(indices);
  int index = indices[2 + zeros[0]]; // read
  out[index & 63] = 1;               // address
}

CASE(wrong_equality) {
  int value = fresh[THREAD];                  // read
  if (value * 5 + 3 == 123458) out[THREAD] = 1; // branch
}

CASE(wrong_float) {
  float value = ((float *)fresh)[THREAD];  // read
  if (value * 0.5f > 1e20f) out[THREAD] = 1; // branch
}

CASE(wrong_uniform) {
  long value = ((long *)fresh)[gpu_block_id()]; // read
  if (value == 0x123456789) out[0] = 1;         // branch
}

CASE(wrong_after_copies) {
  int copy[2];
  tile[THREAD] = fresh[THREAD]; // read
  gpu_barrier();
  copy[zeros[0]] = tile[63 - THREAD];
  escape(copy);
  if (copy[0] < 0) out[THREAD] = 1; // branch
}

CASE(wrong_after_shuffle) {
  if (THREAD != 5) fresh[THREAD] = 0;
  int own = fresh[THREAD + zeros[0]]; // read
  int other = gpu_shuffle_xor(own, 1);
  if (THREAD == 4 && other) out[0] = 1; // branch
}

CASE(wrong_one_byte) {
  char *bytes = (char *)&fresh[THREAD];
  bytes[0] = bytes[1] = bytes[3] = 0;
  escape(bytes);
  int word = fresh[THREAD];        // read
  if (word & 0x10000) out[THREAD] = 1; // branch
}

CASE(wrong_selected) {
  int value = fresh[THREAD]; // read
  escape(fresh);
  int chosen = THREAD == 9 + zeros[0] ? value : 3;
  out[chosen & 63] = 1; // address
}

CASE(wrong_counter) {
  int slot = __atomic_fetch_add(&tile[THREAD], 1, __ATOMIC_RELAXED); // read
  out[slot & 63] = 1;                                                // address
}

OUT_OF_LINE int first_of_array(int fills, int index) {
  int values[8];
  if (fills) values[0] = 1;
  escape(values);
  return values[index]; // read
}

CASE(wrong_stale_frame) {
  out[0] = first_of_array(!zeros[0], zeros[0]);
  if (first_of_array(zeros[0], zeros[0])) out[THREAD] = 1; // branch
}

CASE(right_copy) {
  tile[THREAD] = fresh[THREAD];
  gpu_barrier();
  out[THREAD] = tile[127 - THREAD] * 3 + tile[THREAD];
}

struct padded {
  char tag;
  int count;
  short flags;
  long total;
};

OUT_OF_LINE void copy_padded(struct padded *to, const struct padded *from) { *to = *from; }

CASE(right_padding) {
  struct padded first, second;
  first.tag = zeros[0], first.count = zeros[1], first.flags = zeros[2], first.total = zeros[3];
  copy_padded(&second, &first);
  if (second.tag || second.flags) out[second.count + second.total] = 1;
}

CASE(right_bit_fields) {
  struct fields {
    unsigned low : 3, middle : 11, high : 18;
  } *fields = (struct fields *)&fresh[THREAD];
  fields->middle = zeros[0] + 5;
  escape(fields);
  if (fields->middle == 5) out[fields->middle] = 1;
}

CASE(right_masked_lanes) {
  if (THREAD < 20) tile[THREAD] = 1;
  gpu_barrier();
  int value = tile[THREAD + zeros[0]];
  escape(fresh);
  int sum = THREAD < 20 ? value : 0;
  for (int step = 1; step < 32; step *= 2) sum += gpu_shuffle_xor(sum, step);
  if (sum > 3) out[sum] = 1;
}

CASE(right_guarded) {
  int value = fresh[THREAD];
  escape(fresh);
  if ((zeros[0] != 0) & (value > 3)) out[THREAD] = 1;
  out[value * zeros[0]] = 1;
}

CASE(right_shuffle_from_written_lane) {
  if (THREAD % 32 == 0) fresh[THREAD] = 7;
  int own = fresh[THREAD + zeros[0]];
  out[gpu_shuffle(own, 0)] = 1;
  out[__builtin_amdgcn_readfirstlane(own)] = 1;
}

// A search for the end of a string, a word at a time, reads past the end.
CASE(right_over_read) {
  char *text = (char *)&fresh[THREAD];
  text[0] = 'a', text[1] = 0;
  escape(text);
  unsigned word = fresh[THREAD];
  if ((word - 0x01010101) & ~word & 0x80808080) out[THREAD] = 1;
}

// This becomes a loop that compares and swaps the whole word.
CASE(right_atomic_on_a_byte) {
  char *byte = (char *)&fresh[THREAD] + 1;
  *byte = 0;
  escape(byte);
  if (__atomic_fetch_add(byte, 1, __ATOMIC_RELAXED) == 0) out[THREAD] = 1;
}

CASE(right_array_in_registers) {
  typedef int sixteen __attribute__((ext_vector_type(16)));
  for (int at = 0; at < 16; at += 2) fresh[at] = at;
  escape(fresh);
  sixteen values = *(sixteen *)fresh + (int)THREAD;
  out[values[2 + 2 * __builtin_amdgcn_readfirstlane(zeros[0])] & 63] = 1;
}

OUT_OF_LINE void fill(int *values, int count, int value) {
  for (int at = 0; at < count; at++) values[at] = value;
}

CASE(right_filled_by_callee) {
  int values[16];
  fill(values, 16 + zeros[0], zeros[1]);
  out[0] = first_of_array(!zeros[0], zeros[0]);
  out[values[THREAD % 16]] = 1;
}
