// Allocations and locks. The server keeps their records, and the library opens and closes the program's view of them.
#include "runtime.h"

#include <sys/mman.h>
#include <unistd.h>

/** The server answers an allocation, and a free, with this. */
struct block {
  void *address;
  size_t size;
  uint64_t is_host_accessible;
};

typedef void deallocation_callback_t(void *address, void *data);

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct notifier {
  struct notifier *next;
  char *address;
  deallocation_callback_t *callback;
  void *data;
} *notifiers;

void forget_deallocation_callbacks(void) {
  lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  notifiers = NULL;
}

/** Unlinks the notifiers in a range, or only those with this `callback` if there is one, and returns them as a list. */
static struct notifier *take_notifiers(char *start, size_t size, deallocation_callback_t *callback) {
  struct notifier *taken = NULL;
  for (struct notifier **link = &notifiers, *each; (each = *link);) {
    if ((size_t)(each->address - start) < size && (!callback || each->callback == callback)) {
      *link = each->next;
      each->next = taken;
      taken = each;
    } else {
      link = &each->next;
    }
  }
  return taken;
}

static void free_notifiers(struct notifier *list, bool should_call) {
  for (struct notifier *next; list; list = next) {
    next = list->next;
    if (should_call) list->callback(list->address, list->data);
    free(list);
  }
}

hsa_status_t hsa_amd_register_deallocation_callback(void *address, deallocation_callback_t *callback, void *data) {
  REQUIRE(address && callback, INVALID_ARGUMENT);
  TRY(FORWARD((uintptr_t)address));
  struct notifier *added = malloc(sizeof *added);
  REQUIRE(added, OUT_OF_RESOURCES);
  pthread_mutex_lock(&lock);
  *added = (struct notifier){notifiers, address, callback, data};
  notifiers = added;
  pthread_mutex_unlock(&lock);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_deregister_deallocation_callback(void *address, deallocation_callback_t *callback) {
  REQUIRE(address && callback, INVALID_ARGUMENT);
  pthread_mutex_lock(&lock);
  struct notifier *taken = take_notifiers(address, 1, callback);
  pthread_mutex_unlock(&lock);
  REQUIRE(taken, INVALID_ARGUMENT);
  free_notifiers(taken, false);
  return HSA_STATUS_SUCCESS;
}

static hsa_status_t find_block(void *address, struct block *block) { return ASK(block, (uintptr_t)address); }

hsa_status_t hsa_memory_free(void *address) {
  if (!address) return check_open();
  // The view is closed first, since the server may give the same pages to another thread as soon as they are free.
  struct block block;
  TRY(find_block(address, &block));
  pthread_mutex_lock(&lock);
  struct notifier *taken = take_notifiers(address, block.size, NULL);
  pthread_mutex_unlock(&lock);
  free_notifiers(taken, true);
  if (block.is_host_accessible) set_host_access(address, block.size, false);
  return FORWARD((uintptr_t)address);
}

hsa_status_t hsa_amd_memory_pool_free(void *address) { return hsa_memory_free(address); }

static hsa_status_t allocate(struct call *call, void **address) {
  REQUIRE(address, INVALID_ARGUMENT);
  struct block block;
  call->output = &block;
  TRY(call_server(call));
  if (block.is_host_accessible && !set_host_access(block.address, block.size, true)) {
    say("the process has as many mappings as Linux allows (vm.max_map_count)");
    hsa_memory_free(block.address);
    return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
  }
  note_allocation(block.address);
  *address = block.address;
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_pool_allocate(handle_t pool, size_t size, uint32_t flags, void **address) {
  (void)flags;
  return allocate(THIS_CALL(.arguments = {pool, size}), address);
}

hsa_status_t hsa_memory_allocate(handle_t region, size_t size, void **address) {
  return allocate(THIS_CALL(.arguments = {region, size}), address);
}

static bool is_mapped(char *address, size_t size) {
  size_t into_page = (uintptr_t)address % sysconf(_SC_PAGESIZE);
  return size < LOCKED_OFFSET && msync(address - into_page, size + into_page, MS_ASYNC) == 0;
}

static hsa_status_t lock_memory(const char *name, void *address, size_t size, const handle_t *agents, int agent_count,
                                handle_t pool, void **agent_address) {
  REQUIRE(address && size && agent_address, INVALID_ARGUMENT);
  *agent_address = NULL;
  REQUIRE(agents ? agent_count > 0 : agent_count == 0, INVALID_ARGUMENT);
  return call_server(&(struct call){
      .name = name,
      .arguments = {(uintptr_t)address, size, is_mapped(address, size), is_writable(address), pool},
      .input = agents,
      .input_size = agent_count * sizeof *agents,
      .output = agent_address,
  });
}

hsa_status_t hsa_amd_memory_lock(void *address, size_t size, const handle_t *agents, int agent_count,
                                 void **agent_address) {
  return lock_memory(__func__, address, size, agents, agent_count, 0, agent_address);
}

hsa_status_t hsa_amd_memory_lock_to_pool(void *address, size_t size, const handle_t *agents, int agent_count,
                                         handle_t pool, uint32_t flags, void **agent_address) {
  REQUIRE(flags == 0, INVALID_ARGUMENT);
  return lock_memory(__func__, address, size, agents, agent_count, pool, agent_address);
}

hsa_status_t hsa_amd_memory_unlock(void *address) { return FORWARD((uintptr_t)address); }

hsa_status_t hsa_amd_agents_allow_access(uint32_t agent_count, const handle_t *agents, const uint32_t *flags,
                                         const void *address) {
  REQUIRE(agent_count && agents && !flags && address, INVALID_ARGUMENT);
  size_t size = agent_count * sizeof *agents;
  return call_server(THIS_CALL(.arguments = {(uintptr_t)address}, .input = agents, .input_size = size));
}

/** The server's answer is the structure, and then the agents that can reach the memory. */
hsa_status_t hsa_amd_pointer_info(const void *address, hsa_amd_pointer_info_t *info, void *(*allocate_list)(size_t),
                                  uint32_t *agent_count, handle_t **agents) {
  REQUIRE(address && info && info->size, INVALID_ARGUMENT);
  struct list answer;
  hsa_status_t status = call_for_list(THIS_CALL(.arguments = {(uintptr_t)address}), &answer);
  if (status == HSA_STATUS_SUCCESS) {
    // A client that was built with older headers has a smaller structure.
    uint32_t size = info->size < sizeof *info ? info->size : sizeof *info;
    memcpy(info, answer.items, size);
    info->size = size;
  }
  if (status == HSA_STATUS_SUCCESS && allocate_list && agent_count && agents) {
    size_t first = sizeof *info / sizeof(handle_t);
    *agent_count = answer.count - first;
    *agents = *agent_count ? allocate_list(*agent_count * sizeof(handle_t)) : NULL;
    if (*agents) memcpy(*agents, answer.items + first, *agent_count * sizeof(handle_t));
    else if (*agent_count) status = HSA_STATUS_ERROR_OUT_OF_RESOURCES;
  }
  free(answer.items);
  return status;
}

hsa_status_t hsa_amd_pointer_info_set_userdata(const void *address, void *data) {
  REQUIRE(address, INVALID_ARGUMENT);
  return FORWARD((uintptr_t)address, (uintptr_t)data);
}

/** The attributes are advice on where the memory should be. */
hsa_status_t hsa_amd_svm_attributes_set(void) { return FORWARD(0); }

// These three are hints, which ROCr only checks too.

hsa_status_t hsa_memory_register(void *address, size_t size) {
  REQUIRE(size || !address, INVALID_ARGUMENT);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_memory_deregister(void) { return check_open(); }

hsa_status_t hsa_memory_assign_agent(void *address, handle_t agent, uint32_t access) {
  REQUIRE(address, INVALID_ARGUMENT);
  return FORWARD(agent, access);
}
