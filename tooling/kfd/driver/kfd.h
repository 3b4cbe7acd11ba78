// What the parts of the stand-in share.
//
// One lock guards all state. Every ioctl, exported control and queue thread holds it, and lets go
// only inside `wait_for_change` and `nap`. Handlers of ioctls return 0 or an errno.
#pragma once

#include <hsa/amd_hsa_queue.h>
#include <hsa/amd_hsa_signal.h>
#include <linux/kfd_ioctl.h>
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <time.h>

#define EXPORT __attribute__((visibility("default")))

enum { MAX_GPUS = 8, FIRST_GPU_ID = 1000, MAX_QUEUES = 1024 };

static inline unsigned gpu_index(uint32_t gpu_id) { return gpu_id - FIRST_GPU_ID; }

// machine.c

struct machine {
  char *topology;
  unsigned gpu_count;
  uint64_t vram_size;
  uint32_t clock_kilohertz;
  int open_error;
  /** WSL has /dev/dxg, and no driver of Linux's. */
  bool is_wsl;
  bool evicts_on_fault;
  bool evicted[MAX_GPUS];
  /** A bit for each GPU whose firmware lets the runtime take a queue's scratch memory back. */
  unsigned reclaims_scratch;
};
extern struct machine machine;

int take_lock(void);
void drop_lock(int *unused);
/** Holds the lock until the enclosing block ends. */
#define LOCKED __attribute__((cleanup(drop_lock), unused)) int held_lock = take_lock()

struct timespec deadline_in(uint64_t microseconds);
/** Returns false once `deadline` has passed. NULL waits for ever. */
bool wait_for_change(const struct timespec *deadline);
void announce_change(void);
void nap(unsigned microseconds);
uint64_t clock_nanoseconds(void);
__attribute__((noreturn, format(printf, 1, 2))) void die(const char *format, ...);

// ioctl.c

int handle_ioctl(unsigned number, void *args);

// debug.c

int handle_debug_request(void *args);

// memory.c

/** Opens /dev/kfd or a render node. One sparse file stands for all of them. */
int open_backing_file(void);
int acquire_address_space(struct kfd_ioctl_acquire_vm_args *args);
uint64_t doorbell_offset(unsigned gpu, unsigned queue_id);
uint64_t *doorbell_at(unsigned gpu, unsigned queue_id);
int allocate_memory(struct kfd_ioctl_alloc_memory_of_gpu_args *args);
int free_memory(struct kfd_ioctl_free_memory_of_gpu_args *args);
int map_memory(struct kfd_ioctl_map_memory_to_gpu_args *args, bool mapped);
uint64_t available_memory(unsigned gpu);
/** Where the range lies in this process, or NULL if `gpu` may not touch all of it. */
void *translate(unsigned gpu, uint64_t address, uint64_t size, bool write);
/** Like `translate`, but a refusal is also a memory fault. */
void *reach(unsigned gpu, uint64_t address, uint64_t size, bool write);
bool copy_memory(unsigned gpu, uint64_t destination, uint64_t source, uint64_t size);

// events.c

int create_event(struct kfd_ioctl_create_event_args *args);
int destroy_event(uint32_t id);
int set_event(uint32_t id, bool signalled);
int wait_events(struct kfd_ioctl_wait_events_args *args);
void raise_memory_fault(unsigned gpu, uint64_t address, bool read_only);

// queues.c

struct queue {
  unsigned id;
  unsigned gpu;
  uint32_t type;
  uint64_t ring_address;
  uint32_t ring_size;
  uint64_t read_pointer_address;
  uint64_t write_pointer_address;
  uint64_t save_area_address;
  uint64_t *doorbell;
  pthread_t thread;
  bool suspended;
  bool held_by_debugger;
  bool destroyed;
  unsigned idle_microseconds;
};

/** NULL if no queue has this id. */
struct queue *queue_at(uint32_t id);
int create_queue(struct kfd_ioctl_create_queue_args *args);
int update_queue(struct kfd_ioctl_update_queue_args *args);
int destroy_queue(struct kfd_ioctl_destroy_queue_args *args);
/** Lets time pass, for longer on each call. Returns false if the queue was destroyed meanwhile. */
bool idle(struct queue *queue);
bool is_scheduled(const struct queue *queue);

// exceptions.c

/** As the queue's inactive signal carries them. It never carries a page fault. */
enum queue_error {
  NO_ERROR = 0,
  BAD_DIMENSIONS = 0x2,
  TOO_MUCH_LDS = 0x4,
  BAD_CODE = 0x8,
  BAD_PACKET = 0x20,
  GROUP_TOO_LARGE = 0x40,
  PAGE_FAULT = 0x10000000,
  APERTURE_VIOLATION = 0x20000000,
  ILLEGAL_INSTRUCTION = 0x40000000,
  TRAP = 0x80000000,
};

/** Returns false if the runtime has not asked for exceptions, and so expects the inactive signal. */
bool raise_exception(const struct queue *queue, enum queue_error error);

// scratch.c

/** Tells the runtime what the firmware can do, as it does when a queue is first mapped. */
void announce_capabilities(const struct queue *queue, amd_queue_t *state);
/** Whether the packet at the read index can run with the scratch memory that the queue has. */
bool has_scratch_for(const amd_queue_t *state, uint64_t bytes_per_wave);
/** Notes that the packet at the read index uses scratch memory. The runtime waits for it before it reclaims any. */
void note_scratch_use(amd_queue_t *state);

// The engines. Each runs on its queue's thread, and returns when the queue is destroyed or has failed.

void run_aql(struct queue *queue);
void run_sdma(struct queue *queue);

// blit.c

/** The first 64 bytes at a packet's `kernel_object`. */
struct kernel_descriptor {
  uint32_t group_segment_size;
  uint32_t private_segment_size;
  uint32_t kernarg_size;
  uint32_t reserved0;
  int64_t entry_offset;
  uint8_t reserved1[20];
  uint32_t rsrc3;
  uint32_t rsrc1;
  uint32_t rsrc2;
  uint16_t properties;
  uint8_t reserved2[6];
};

bool is_blit_kernel(const struct kernel_descriptor *kernel);
bool run_blit_kernel(unsigned gpu, const struct kernel_descriptor *kernel, uint64_t kernarg_address);

// shader.c

/** What the shader is told about a dispatch. src/shader.ts reads it as 64-bit words. */
struct dispatch {
  uint64_t id;
  uint64_t gpu;
  uint64_t packet_address;
  uint64_t queue_address;
  uint64_t index;
  uint64_t scratch_address;
  uint64_t scratch_size;
  uint64_t tmpring_size;
};

/** Returns false if the queue was destroyed first. Otherwise `error` says how the dispatch ended. */
bool run_on_shader(struct queue *queue, struct dispatch dispatch, enum queue_error *error);
/** Returns once the shader is between two slices. It stays there while the caller keeps the lock. */
void pause_shader(void);
void invalidate_code(void);
void invalidate_mappings(void);
