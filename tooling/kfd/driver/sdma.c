// The DMA engine, which the runtime uses for copies between host and device.
#include "kfd.h"

enum opcode { NOP = 0, COPY = 1, FENCE = 5, INTERRUPT = 6, POLL = 8, ATOMIC = 10, TIMESTAMP = 13, CACHE_CONTROL = 17 };

static const uint8_t DWORDS[256] = {
    [NOP] = 1, [COPY] = 7, [FENCE] = 4, [INTERRUPT] = 2, [POLL] = 6, [ATOMIC] = 8, [TIMESTAMP] = 3, [CACHE_CONTROL] = 5,
};

static uint64_t qword(const uint32_t *dwords) { return dwords[0] | (uint64_t)dwords[1] << 32; }

static bool poll_memory(struct queue *queue, const uint32_t *command) {
  if (!(command[0] >> 31)) return true; // It polls a register, to flush a cache.
  const uint32_t *word = reach(queue->gpu, qword(command + 1), sizeof *word, false);
  if (!word) return false;
  while ((__atomic_load_n(word, __ATOMIC_ACQUIRE) & command[4]) != command[3]) {
    if (!idle(queue)) return false;
  }
  return true;
}

/** Returns false when the queue can go no further. */
static bool run_command(struct queue *queue, const uint32_t *command) {
  unsigned gpu = queue->gpu;
  switch (command[0] & 0xff) {
  case NOP:
  case CACHE_CONTROL: return true;
  case COPY:
    if (command[0] >> 8 & 0xff) die("SDMA copies other than linear ones are not modelled");
    return copy_memory(gpu, qword(command + 5), qword(command + 3), (command[1] & 0x3fffffff) + 1);
  case FENCE: {
    uint32_t *word = reach(gpu, qword(command + 1), sizeof *word, true);
    if (word) __atomic_store_n(word, command[3], __ATOMIC_RELEASE);
    return word;
  }
  case INTERRUPT: set_event(command[1], true); return true;
  case POLL: return poll_memory(queue, command);
  case ATOMIC: {
    uint64_t *word = reach(gpu, qword(command + 1), sizeof *word, true);
    if (word) __atomic_fetch_add(word, qword(command + 3), __ATOMIC_SEQ_CST);
    return word;
  }
  case TIMESTAMP: {
    uint64_t *word = reach(gpu, qword(command + 1), sizeof *word, true);
    if (word) *word = clock_nanoseconds();
    return word;
  }
  default: die("SDMA command %#x is not modelled", command[0]);
  }
}

void run_sdma(struct queue *queue) {
  const char *ring = reach(queue->gpu, queue->ring_address, queue->ring_size, false);
  uint64_t *consumed = reach(queue->gpu, queue->read_pointer_address, sizeof *consumed, true);
  if (!ring || !consumed) return;

  while (idle(queue)) {
    while (is_scheduled(queue) && *consumed < __atomic_load_n(queue->doorbell, __ATOMIC_ACQUIRE)) {
      const uint32_t *command = (const uint32_t *)(ring + *consumed % queue->ring_size);
      queue->idle_microseconds = 0;
      if (!run_command(queue, command)) return;
      __atomic_store_n(consumed, *consumed + DWORDS[command[0] & 0xff] * sizeof *command, __ATOMIC_RELEASE);
    }
  }
}
