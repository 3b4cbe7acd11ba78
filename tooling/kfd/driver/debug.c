// The part of the debugger's interface (AMDKFD_IOC_DBG_TRAP) that the runtime uses to write a core dump of its own.
#include "kfd.h"

#include <errno.h>
#include <string.h>

// The numbers and layouts are newer than Debian 12's linux/kfd_ioctl.h.
enum operation { ENABLE = 0, DISABLE = 1, SUSPEND_QUEUES = 6, GET_QUEUE_SNAPSHOT = 13, GET_DEVICE_SNAPSHOT = 14 };

/** Each of these operations names an array. ENABLE's holds bytes, and SUSPEND_QUEUES's holds queue ids. */
struct request {
  uint32_t pid, operation;
  uint64_t exception_mask;
  char *array;
  uint32_t count, entry_size;
};

struct queue_entry {
  uint64_t exceptions, ring_address, write_pointer_address, read_pointer_address, save_area_address;
  uint32_t id, gpu_id, ring_size, type;
};

struct device_entry {
  uint64_t exceptions, apertures[6];
  uint32_t gpu_id;
};

static bool attached;

/** Writes entry `index` if the caller has room for it. The fields that the stand-in does not know are zero. */
static void put_entry(const struct request *request, uint32_t index, const void *entry, size_t size) {
  if (index >= request->count) return;
  char *place = request->array + (size_t)index * request->entry_size;
  memset(place, 0, request->entry_size);
  memcpy(place, entry, size < request->entry_size ? size : request->entry_size);
}

static int list_devices(struct request *request) {
  for (unsigned gpu = 0; gpu < machine.gpu_count; gpu++) {
    struct device_entry entry = {.gpu_id = FIRST_GPU_ID + gpu};
    put_entry(request, gpu, &entry, sizeof entry);
  }
  request->count = machine.gpu_count;
  return 0;
}

static int list_queues(struct request *request) {
  uint32_t count = 0;
  for (uint32_t id = 0; id < MAX_QUEUES; id++) {
    const struct queue *queue = queue_at(id);
    if (!queue) continue;
    struct queue_entry entry = {
        .ring_address = queue->ring_address,
        .write_pointer_address = queue->write_pointer_address,
        .read_pointer_address = queue->read_pointer_address,
        .save_area_address = queue->save_area_address,
        .id = id,
        .gpu_id = FIRST_GPU_ID + queue->gpu,
        .ring_size = queue->ring_size,
        .type = queue->type,
    };
    put_entry(request, count++, &entry, sizeof entry);
  }
  request->count = count;
  return 0;
}

static void hold_queue(uint32_t id, bool held) {
  struct queue *queue = queue_at(id);
  if (queue) queue->held_by_debugger = held;
}

static int suspend_queues(const struct request *request) {
  for (uint32_t i = 0; i < request->count; i++) hold_queue(((const uint32_t *)request->array)[i], true);
  return 0;
}

static int attach(const struct request *request) {
  if (attached) return EALREADY;
  attached = true;
  memset(request->array, 0, request->count);
  return 0;
}

static int detach(void) {
  for (uint32_t id = 0; id < MAX_QUEUES; id++) hold_queue(id, false);
  attached = false;
  return 0;
}

int handle_debug_request(void *args) {
  struct request *request = args;
  if (request->operation == ENABLE) return attach(request);
  if (!attached) return EINVAL;
  switch (request->operation) {
  case DISABLE: return detach();
  case SUSPEND_QUEUES: return suspend_queues(request);
  case GET_QUEUE_SNAPSHOT: return list_queues(request);
  case GET_DEVICE_SNAPSHOT: return list_devices(request);
  default: return EINVAL;
  }
}
