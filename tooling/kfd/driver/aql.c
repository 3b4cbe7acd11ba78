// The packet processor: consumes an AQL queue, one packet at a time.
#include "kfd.h"

#define LOAD(place) __atomic_load_n(place, __ATOMIC_ACQUIRE)
#define STORE(place, value) __atomic_store_n(place, value, __ATOMIC_RELEASE)

/** What the packet processor asks of the runtime, through a queue's inactive signal. */
enum { NEEDS_SCRATCH = 0x1, SCRATCH_DONE = 0x200, WAVE32 = 0x400 };

enum { PROPERTY_WAVE32 = 1 << 10, MAX_GROUP_SIZE = 1024, LDS_SIZE = 64 << 10, VENDOR_FORMAT_PM4 = 1 };

/** The helpers below return false when the queue can go no further. */
struct processor {
  struct queue *queue;
  amd_queue_t *state;
  uint64_t state_address;
};

static amd_signal_t *signal_at(struct processor *p, hsa_signal_t handle) {
  return reach(p->queue->gpu, handle.handle, sizeof(amd_signal_t), true);
}

static void interrupt(struct processor *p, amd_signal_t *signal) {
  if (!signal->event_mailbox_ptr) return;
  uint64_t *mailbox = reach(p->queue->gpu, signal->event_mailbox_ptr, sizeof *mailbox, true);
  if (!mailbox) return;
  STORE(mailbox, signal->event_id);
  set_event(signal->event_id, true);
}

static amd_signal_t *tell_runtime(struct processor *p, uint32_t code) {
  amd_signal_t *signal = signal_at(p, p->state->queue_inactive_signal);
  int64_t quiet = 0; // Anything else means that the runtime is destroying the queue.
  if (signal && __atomic_compare_exchange_n(&signal->value, &quiet, code, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {
    interrupt(p, signal);
  }
  return signal;
}

static bool fail(struct processor *p, enum queue_error error) {
  if (!raise_exception(p->queue, error)) tell_runtime(p, error);
  return false;
}

static bool wait_for_zero(struct processor *p, amd_signal_t *signal) {
  if (!signal) return false;
  while (LOAD(&signal->value) != 0) {
    if (!idle(p->queue)) return false;
  }
  return true;
}

static bool acquire_scratch(struct processor *p, uint64_t bytes_per_lane, bool wave32) {
  if (bytes_per_lane == 0) return true;
  while (!has_scratch_for(p->state, bytes_per_lane * (wave32 ? 32 : 64))) {
    if (!wait_for_zero(p, tell_runtime(p, NEEDS_SCRATCH | (wave32 ? WAVE32 : 0)))) return false;
  }
  note_scratch_use(p->state);
  return true;
}

static bool release_large_scratch(struct processor *p) {
  if (!(p->state->queue_properties & AMD_QUEUE_PROPERTIES_USE_SCRATCH_ONCE)) return true;
  tell_runtime(p, SCRATCH_DONE);
  while (LOAD(&p->state->queue_properties) & AMD_QUEUE_PROPERTIES_USE_SCRATCH_ONCE) {
    if (!idle(p->queue)) return false;
  }
  return true;
}

static enum queue_error find_error(const hsa_kernel_dispatch_packet_t *packet) {
  uint64_t group_size = (uint64_t)packet->workgroup_size_x * packet->workgroup_size_y * packet->workgroup_size_z;
  bool empty = !group_size || !packet->grid_size_x || !packet->grid_size_y || !packet->grid_size_z;
  if (packet->setup < 1 || packet->setup > 3 || empty) return BAD_DIMENSIONS;
  if (group_size > MAX_GROUP_SIZE) return GROUP_TOO_LARGE;
  if (packet->group_segment_size > LDS_SIZE) return TOO_MUCH_LDS;
  if (!packet->kernel_object) return BAD_CODE;
  if (packet->reserved0 || packet->reserved2 || (uint64_t)packet->kernarg_address % 16) return BAD_PACKET;
  return NO_ERROR;
}

static bool run_dispatch(struct processor *p, const hsa_kernel_dispatch_packet_t *packet, uint64_t packet_address) {
  unsigned gpu = p->queue->gpu;
  enum queue_error error = find_error(packet);
  if (error) return fail(p, error);
  const struct kernel_descriptor *kernel = reach(gpu, packet->kernel_object, sizeof *kernel, false);
  if (!kernel) return false;
  if (is_blit_kernel(kernel)) return run_blit_kernel(gpu, kernel, (uint64_t)packet->kernarg_address);

  if (!acquire_scratch(p, packet->private_segment_size, kernel->properties & PROPERTY_WAVE32)) return false;
  const uint32_t *scratch = p->state->scratch_resource_descriptor;
  struct dispatch dispatch = {
      .gpu = gpu,
      .packet_address = packet_address,
      .queue_address = p->state_address,
      .index = p->state->read_dispatch_id,
      .scratch_address = scratch[0] | (uint64_t)(scratch[1] & 0xffff) << 32,
      .scratch_size = scratch[2],
      .tmpring_size = p->state->compute_tmpring_size,
  };
  if (!run_on_shader(p->queue, dispatch, &error)) return false;
  return error ? fail(p, error) : release_large_scratch(p);
}

static bool run_barrier(struct processor *p, const hsa_barrier_and_packet_t *packet) {
  for (size_t i = 0; i < sizeof packet->dep_signal / sizeof *packet->dep_signal; i++) {
    if (packet->dep_signal[i].handle && !wait_for_zero(p, signal_at(p, packet->dep_signal[i]))) return false;
  }
  return true;
}

static uint8_t type_of(const hsa_kernel_dispatch_packet_t *packet) { return LOAD(&packet->header); }

static bool run_packet(struct processor *p, const hsa_kernel_dispatch_packet_t *packet, uint64_t address) {
  switch (type_of(packet)) {
  case HSA_PACKET_TYPE_KERNEL_DISPATCH: return run_dispatch(p, packet, address);
  case HSA_PACKET_TYPE_BARRIER_AND: return run_barrier(p, (const void *)packet);
  case HSA_PACKET_TYPE_VENDOR_SPECIFIC:
    if (packet->setup != VENDOR_FORMAT_PM4) return fail(p, BAD_PACKET);
    invalidate_code(); // The runtime sends PM4 for nothing else.
    return true;
  default: return fail(p, BAD_PACKET);
  }
}

static bool retire(struct processor *p, hsa_kernel_dispatch_packet_t *packet, uint64_t start_time) {
  hsa_signal_t completion = packet->completion_signal; // At the same offset in every kind of packet.
  STORE(&packet->header, HSA_PACKET_TYPE_INVALID);
  STORE(&p->state->read_dispatch_id, p->state->read_dispatch_id + 1);
  if (!completion.handle) return true;
  amd_signal_t *signal = signal_at(p, completion);
  if (!signal) return false;
  if (p->state->queue_properties & AMD_QUEUE_PROPERTIES_ENABLE_PROFILING) {
    signal->start_ts = start_time;
    signal->end_ts = clock_nanoseconds();
  }
  amd_signal_t before = *signal; // Once the value has dropped, the signal may be gone.
  __atomic_fetch_sub(&signal->value, 1, __ATOMIC_SEQ_CST);
  interrupt(p, &before);
  return true;
}

void run_aql(struct queue *queue) {
  struct processor p = {queue, NULL, queue->read_pointer_address - offsetof(amd_queue_t, read_dispatch_id)};
  p.state = reach(queue->gpu, p.state_address, sizeof *p.state, true);
  hsa_kernel_dispatch_packet_t *ring = reach(queue->gpu, queue->ring_address, queue->ring_size, true);
  if (!p.state || !ring) return;
  announce_capabilities(queue, p.state);

  while (idle(queue)) {
    while (is_scheduled(queue) && p.state->read_dispatch_id < LOAD(queue->doorbell) + 1) {
      uint64_t slot = p.state->read_dispatch_id % (queue->ring_size / sizeof *ring);
      if (type_of(&ring[slot]) == HSA_PACKET_TYPE_INVALID) break;
      queue->idle_microseconds = 0;
      uint64_t start_time = clock_nanoseconds();
      if (!run_packet(&p, &ring[slot], queue->ring_address + slot * sizeof *ring)) return;
      if (!retire(&p, &ring[slot], start_time)) return;
    }
  }
}
