// Queues. Each has a thread that watches its doorbell, as the GPU's command processor does.
#include "kfd.h"

#include <errno.h>
#include <stdlib.h>

enum { SHORTEST_NAP = 20, LONGEST_NAP = 2000 };

static struct queue *queues[MAX_QUEUES];

struct queue *queue_at(uint32_t id) { return id < MAX_QUEUES ? queues[id] : NULL; }

bool is_scheduled(const struct queue *queue) {
  return !queue->suspended && !queue->held_by_debugger && !machine.evicted[queue->gpu];
}

bool idle(struct queue *queue) {
  if (queue->idle_microseconds < LONGEST_NAP) queue->idle_microseconds += SHORTEST_NAP + queue->idle_microseconds / 8;
  if (!queue->destroyed) nap(queue->idle_microseconds);
  return !queue->destroyed;
}

static void *aql_thread(void *queue) {
  LOCKED;
  run_aql(queue);
  return NULL;
}

static void *sdma_thread(void *queue) {
  LOCKED;
  run_sdma(queue);
  return NULL;
}

int create_queue(struct kfd_ioctl_create_queue_args *args) {
  unsigned gpu = gpu_index(args->gpu_id), id = 0;
  if (gpu >= machine.gpu_count || args->queue_type == KFD_IOC_QUEUE_TYPE_COMPUTE) return EINVAL;
  if (!translate(gpu, args->ring_base_address, args->ring_size, false)) return EFAULT;
  if (!translate(gpu, args->read_pointer_address, sizeof(uint64_t), true)) return EFAULT;
  while (id < MAX_QUEUES && queues[id]) id++;
  if (id == MAX_QUEUES) return ENOMEM;

  struct queue *queue = queues[id] = malloc(sizeof *queue);
  *queue = (struct queue){
      .id = id,
      .gpu = gpu,
      .type = args->queue_type,
      .ring_address = args->ring_base_address,
      .ring_size = args->ring_size,
      .read_pointer_address = args->read_pointer_address,
      .write_pointer_address = args->write_pointer_address,
      .save_area_address = args->ctx_save_restore_address,
      .doorbell = doorbell_at(gpu, id),
  };
  // An AQL doorbell holds the index of the last packet, and an SDMA one a count of bytes.
  bool is_aql = args->queue_type == KFD_IOC_QUEUE_TYPE_COMPUTE_AQL;
  *queue->doorbell = is_aql ? UINT64_MAX : 0;
  args->queue_id = id;
  args->doorbell_offset = doorbell_offset(gpu, id);
  return pthread_create(&queue->thread, NULL, is_aql ? aql_thread : sdma_thread, queue);
}

int update_queue(struct kfd_ioctl_update_queue_args *args) {
  struct queue *queue = queue_at(args->queue_id);
  if (!queue) return EINVAL;
  queue->suspended = args->queue_percentage == 0;
  return 0;
}

int destroy_queue(struct kfd_ioctl_destroy_queue_args *args) {
  pause_shader();
  struct queue *queue = queue_at(args->queue_id);
  if (!queue) return EINVAL;
  queue->destroyed = true;
  announce_change();
  while (pthread_tryjoin_np(queue->thread, NULL)) nap(100);
  queues[queue->id] = NULL;
  free(queue);
  return 0;
}
