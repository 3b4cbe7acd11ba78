// Queues lie in the shared memory. The program writes their packets and indices, and the server runs them.
#include "runtime.h"

/** The server answers the creation of a queue with this. */
struct queue_block {
  amd_queue_t *queue;
  size_t size;
};

static hsa_status_t create_queue(struct call *call, amd_queue_t **queue) {
  REQUIRE(queue, INVALID_ARGUMENT);
  struct queue_block block;
  call->output = &block;
  TRY(call_server(call));
  REQUIRE(set_host_access(block.queue, block.size, true), OUT_OF_RESOURCES);
  *queue = block.queue;
  return HSA_STATUS_SUCCESS;
}

/** The two parameters between `data` and `queue` are hints of segment sizes. Each dispatch gets what it needs here. */
hsa_status_t hsa_queue_create(handle_t agent, uint32_t size, uint32_t type, void *callback, void *data,
                              uint32_t private_size, uint32_t group_size, amd_queue_t **queue) {
  (void)private_size, (void)group_size;
  return create_queue(THIS_CALL(.arguments = {agent, size, type, (uintptr_t)callback, (uintptr_t)data}), queue);
}

hsa_status_t hsa_soft_queue_create(handle_t region, uint32_t size, uint32_t type, uint32_t features,
                                   amd_signal_t *doorbell, amd_queue_t **queue) {
  TRY(check_signal(doorbell));
  return create_queue(THIS_CALL(.arguments = {region, size, type, features, (uintptr_t)doorbell}), queue);
}

hsa_status_t hsa_queue_destroy(amd_queue_t *queue) {
  REQUIRE(queue, INVALID_ARGUMENT);
  return FORWARD((uintptr_t)queue);
}

hsa_status_t hsa_queue_inactivate(amd_queue_t *queue) {
  REQUIRE(queue, INVALID_ARGUMENT);
  return FORWARD((uintptr_t)queue);
}

hsa_status_t hsa_amd_queue_get_info(amd_queue_t *queue, uint32_t attribute, void *value) {
  return ASK(value, (uintptr_t)queue, attribute);
}

hsa_status_t hsa_amd_queue_set_priority(amd_queue_t *queue, uint32_t priority) {
  REQUIRE(queue, INVALID_ARGUMENT);
  return FORWARD((uintptr_t)queue, priority);
}

hsa_status_t hsa_amd_queue_cu_set_mask(amd_queue_t *queue, uint32_t bits, const uint32_t *mask) {
  REQUIRE(bits % 32 == 0 && (mask || !bits), INVALID_ARGUMENT);
  return FORWARD((uintptr_t)queue, bits, bits ? mask[0] : 0);
}

hsa_status_t hsa_amd_queue_cu_get_mask(amd_queue_t *queue, uint32_t bits, uint32_t *mask) {
  REQUIRE(bits && bits % 32 == 0, INVALID_ARGUMENT);
  return ASK(mask, (uintptr_t)queue, bits);
}

// Every packet and every copy is timed, so there is nothing for these two to switch.

hsa_status_t hsa_amd_profiling_set_profiler_enabled(amd_queue_t *queue) { return FORWARD((uintptr_t)queue); }

hsa_status_t hsa_amd_profiling_async_copy_enable(void) {
  return check_open();
}

#define DEFINE_LOADS(order)                                                                                            \
  uint64_t hsa_queue_load_read_index_##order(amd_queue_t *queue) { return queue->read_dispatch_id; }                   \
  uint64_t hsa_queue_load_write_index_##order(amd_queue_t *queue) { return queue->write_dispatch_id; }
FOR_EACH_LOAD_ORDER(DEFINE_LOADS)

#define DEFINE_STORES(order)                                                                                           \
  void hsa_queue_store_read_index_##order(amd_queue_t *queue, uint64_t index) { queue->read_dispatch_id = index; }     \
  void hsa_queue_store_write_index_##order(amd_queue_t *queue, uint64_t index) { queue->write_dispatch_id = index; }
FOR_EACH_STORE_ORDER(DEFINE_STORES)

#define DEFINE_UPDATES(order)                                                                                          \
  uint64_t hsa_queue_add_write_index_##order(amd_queue_t *queue, uint64_t count) {                                     \
    return atomic_fetch_add(&queue->write_dispatch_id, count);                                                         \
  }                                                                                                                    \
  uint64_t hsa_queue_cas_write_index_##order(amd_queue_t *queue, uint64_t expected, uint64_t index) {                  \
    atomic_compare_exchange_strong(&queue->write_dispatch_id, &expected, index);                                       \
    return expected;                                                                                                   \
  }
FOR_EACH_UPDATE_ORDER(DEFINE_UPDATES)
