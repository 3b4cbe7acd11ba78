// The firmware's half of scratch reclaim, by which the runtime takes scratch memory back from a live queue.
//
// The firmware of MI300 and later notes the last dispatch that used scratch. To reclaim, the runtime
// forbids any later use, and then spins until that dispatch has ended.
#include "kfd.h"

// The fields are those of amd_queue_v2_t, which is newer than Debian 12's amd_hsa_queue.h.
enum { CAPABILITIES = 40, MAX_USE_INDEX = 184, LAST_USED_INDEX = 256 };
enum { FIRMWARE_RECLAIMS = 1 << 0, RUNTIME_RECLAIMS = 1 << 1 };

#define FIELD(type, state, offset) (*(volatile type *)((char *)(state) + (offset)))

/** Only a runtime that says so has allocated the longer struct. */
static bool runtime_reclaims(const amd_queue_t *state) {
  return FIELD(uint32_t, state, CAPABILITIES) & RUNTIME_RECLAIMS;
}

void announce_capabilities(const struct queue *queue, amd_queue_t *state) {
  if (machine.reclaims_scratch >> queue->gpu & 1) FIELD(uint32_t, state, CAPABILITIES) |= FIRMWARE_RECLAIMS;
}

bool has_scratch_for(const amd_queue_t *state, uint64_t bytes_per_wave) {
  if (runtime_reclaims(state) && state->read_dispatch_id > FIELD(uint64_t, state, MAX_USE_INDEX)) return false;
  return bytes_per_wave <= state->scratch_wave64_lane_byte_size * 64ull;
}

void note_scratch_use(amd_queue_t *state) {
  if (runtime_reclaims(state)) FIELD(uint64_t, state, LAST_USED_INDEX) = state->read_dispatch_id;
}
