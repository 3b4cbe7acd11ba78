// Routes the driver's ioctls, and makes them fail on request.
#include "kfd.h"

#include <errno.h>

#define NR(name) _IOC_NR(AMDKFD_IOC_##name)

// Newer than Debian 12's linux/kfd_ioctl.h.
enum { RUNTIME_ENABLE = 0x25, DBG_TRAP = 0x26 };
struct runtime_enable_args {
  uint64_t debug_address;
  uint32_t mode, capabilities;
};

static const uint64_t APERTURE_SIZE = 1ull << 32;

static struct {
  int error;
  unsigned count;
} injected[1 << _IOC_NRBITS];

/** The next `count` ioctls with this number fail with `error`. */
EXPORT void stand_in_inject_failure(uint8_t number, int error, unsigned count) {
  LOCKED;
  injected[number].error = error;
  injected[number].count = count;
}

static int get_version(struct kfd_ioctl_get_version_args *args) {
  *args = (struct kfd_ioctl_get_version_args){.major_version = 1, .minor_version = 14};
  return 0;
}

static int get_apertures(struct kfd_ioctl_get_process_apertures_new_args *args) {
  struct kfd_process_device_apertures *apertures = (void *)args->kfd_process_device_apertures_ptr;
  for (unsigned gpu = 0; gpu < machine.gpu_count && gpu < args->num_of_nodes; gpu++) {
    apertures[gpu] = (struct kfd_process_device_apertures){
        .lds_base = 1ull << 48,
        .lds_limit = (1ull << 48) + APERTURE_SIZE - 1,
        .scratch_base = 2ull << 48,
        .scratch_limit = (2ull << 48) + APERTURE_SIZE - 1,
        .gpuvm_base = 0x10000,
        .gpuvm_limit = (1ull << 47) - 1,
        .gpu_id = FIRST_GPU_ID + gpu,
    };
  }
  args->num_of_nodes = machine.gpu_count;
  return 0;
}

static int get_clock_counters(struct kfd_ioctl_get_clock_counters_args *args) {
  args->gpu_clock_counter = args->cpu_clock_counter = args->system_clock_counter = clock_nanoseconds();
  args->system_clock_freq = 1000000000;
  return 0;
}

static int get_available_memory(struct kfd_ioctl_get_available_memory_args *args) {
  args->available = available_memory(gpu_index(args->gpu_id));
  return 0;
}

static int set_xnack_mode(struct kfd_ioctl_set_xnack_mode_args *args) {
  if (args->xnack_enabled > 0) return EPERM;
  args->xnack_enabled = 0;
  return 0;
}

/** Images are not modelled, but the runtime's image support must be able to start. Every GPU claims Vega 10's tiling. */
static int get_tile_config(struct kfd_ioctl_get_tile_config_args *args) {
  args->num_tile_configs = args->num_macro_tile_configs = 0;
  args->gb_addr_config = 0x2a114042;
  return 0;
}

static int enable_runtime(struct runtime_enable_args *args) {
  args->capabilities = 0; // Mainline Linux does not offer to dump cores, so the runtime writes its own.
  return 0;
}

int handle_ioctl(unsigned number, void *args) {
  LOCKED;
  if (injected[number].count > 0) {
    injected[number].count--;
    return injected[number].error;
  }
  switch (number) {
  case NR(GET_VERSION): return get_version(args);
  case NR(GET_PROCESS_APERTURES_NEW): return get_apertures(args);
  case NR(GET_CLOCK_COUNTERS): return get_clock_counters(args);
  case NR(AVAILABLE_MEMORY): return get_available_memory(args);
  case NR(GET_TILE_CONFIG): return get_tile_config(args);
  case NR(SET_XNACK_MODE): return set_xnack_mode(args);
  case RUNTIME_ENABLE: return enable_runtime(args);
  case DBG_TRAP: return handle_debug_request(args);

  case NR(ACQUIRE_VM): return acquire_address_space(args);
  case NR(ALLOC_MEMORY_OF_GPU): return allocate_memory(args);
  case NR(FREE_MEMORY_OF_GPU): return free_memory(args);
  case NR(MAP_MEMORY_TO_GPU): return map_memory(args, true);
  case NR(UNMAP_MEMORY_FROM_GPU): return map_memory(args, false); // The two structs are alike.

  case NR(CREATE_EVENT): return create_event(args);
  case NR(DESTROY_EVENT): return destroy_event(((struct kfd_ioctl_destroy_event_args *)args)->event_id);
  case NR(SET_EVENT): return set_event(((struct kfd_ioctl_set_event_args *)args)->event_id, true);
  case NR(RESET_EVENT): return set_event(((struct kfd_ioctl_reset_event_args *)args)->event_id, false);
  case NR(WAIT_EVENTS): return wait_events(args);

  case NR(CREATE_QUEUE): return create_queue(args);
  case NR(UPDATE_QUEUE): return update_queue(args);
  case NR(DESTROY_QUEUE): return destroy_queue(args);

  case NR(SET_MEMORY_POLICY):
  case NR(SET_TRAP_HANDLER):
  case NR(SET_SCRATCH_BACKING_VA):
  case NR(SET_CU_MASK): return 0;

  default: return EINVAL;
  }
}
