// Asks an HSA runtime questions, good and bad, and prints the answers that do not depend on the machine. It is a shared
// library, because ROCr's stand-in driver works only inside Node.
#include <fcntl.h>
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#include <hsa/hsa_ven_amd_loader.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define SHOW(expression) printf("%s => %#lx\n", #expression, (long)(expression))
#define LONG_WAIT 60000000000

static hsa_agent_t cpu, gpu, no_agent;
static hsa_amd_memory_pool_t host_pool, kernarg_pool, device_pool, lds_pool, no_pool;
static hsa_signal_t no_signal;

/** Shows the status, and how many bytes the answer has, or with `shows_value` the bytes themselves. */
#define SHOW_ATTRIBUTE(subject, attribute, shows_value, call)                                    \
  do {                                                                                           \
    unsigned char value[256];                                                                    \
    memset(value, 0xa5, sizeof value);                                                           \
    hsa_status_t status = call;                                                                  \
    int size = sizeof value;                                                                     \
    while (size > 0 && value[size - 1] == 0xa5) size--;                                          \
    printf("%s's attribute %#x => %#x, %d bytes", subject, attribute, status, size);             \
    for (int at = 0; (shows_value) && at < size; at++) printf("%s%02x", at ? "" : " ", value[at]); \
    printf("\n");                                                                                \
  } while (0)

static hsa_status_t note_agent(hsa_agent_t agent, void *unused) {
  hsa_device_type_t type;
  hsa_agent_get_info(agent, HSA_AGENT_INFO_DEVICE, &type);
  *(type == HSA_DEVICE_TYPE_GPU ? &gpu : &cpu) = agent;
  return HSA_STATUS_SUCCESS;
}

static hsa_status_t note_pool(hsa_amd_memory_pool_t pool, void *is_gpus) {
  uint32_t flags;
  hsa_amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS, &flags);
  if (is_gpus && flags == HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED) device_pool = pool;
  if (is_gpus && flags == 0) lds_pool = pool;
  if (!is_gpus && flags == HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED) host_pool = pool;
  if (!is_gpus && flags & HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT) kernarg_pool = pool;
  return HSA_STATUS_SUCCESS;
}

static hsa_status_t stop_at_once(hsa_agent_t agent, void *unused) { return HSA_STATUS_INFO_BREAK; }

static void ask_of_system(void) {
  for (int each = 0; each <= 8; each++) {
    bool is_fixed = each != HSA_SYSTEM_INFO_TIMESTAMP && each != HSA_SYSTEM_INFO_EXTENSIONS;
    if (each != HSA_SYSTEM_INFO_TIMESTAMP) SHOW_ATTRIBUTE("the system", each, is_fixed, hsa_system_get_info(each, value));
  }
  for (int each = 0x201; each <= 0x209; each++) SHOW_ATTRIBUTE("the system", each, false, hsa_system_get_info(each, value));
  const char *text;
  bool is_supported;
  SHOW(hsa_system_get_info(HSA_SYSTEM_INFO_VERSION_MAJOR, NULL));
  SHOW(hsa_status_string(0x7777, &text));
  SHOW(hsa_status_string(HSA_STATUS_ERROR_INVALID_AGENT, &text) || strncmp(text, "HSA_STATUS_ERROR_INVALID_AGENT", 30));
  SHOW(hsa_system_extension_supported(0x77, 1, 0, &is_supported));
  SHOW(hsa_system_extension_supported(HSA_EXTENSION_AMD_LOADER, 1, 0, &is_supported) ?: is_supported);
  SHOW(hsa_system_extension_supported(HSA_EXTENSION_FINALIZER, 1, 0, &is_supported) ?: is_supported);
  SHOW(hsa_iterate_agents(NULL, NULL));
  SHOW(hsa_iterate_agents(stop_at_once, NULL));
}

static void ask_of_agents(void) {
  for (int each = 0; each <= 25; each++) {
    bool is_hardwares = each == HSA_AGENT_INFO_CACHE_SIZE || each == HSA_AGENT_INFO_ISA || each == HSA_AGENT_INFO_EXTENSIONS;
    SHOW_ATTRIBUTE("the GPU", each, !is_hardwares, hsa_agent_get_info(gpu, each, value));
    SHOW_ATTRIBUTE("the host", each, !is_hardwares && each != HSA_AGENT_INFO_NAME, hsa_agent_get_info(cpu, each, value));
  }
  for (int each = 0xa000; each <= 0xa116; each += each == 0xa016 ? 0xf1 : 1) {
    SHOW_ATTRIBUTE("the GPU", each, false, hsa_agent_get_info(gpu, each, value));
    SHOW_ATTRIBUTE("the host", each, false, hsa_agent_get_info(cpu, each, value));
  }
  hsa_isa_t isa, named;
  hsa_amd_coherency_type_t coherency;
  hsa_agent_get_info(gpu, HSA_AGENT_INFO_ISA, &isa);
  for (int each = 0; each <= 18; each++) SHOW_ATTRIBUTE("the ISA", each, true, hsa_isa_get_info_alt(isa, each, value));
  SHOW(hsa_agent_get_info(no_agent, HSA_AGENT_INFO_NODE, &named));
  SHOW(hsa_agent_get_info(gpu, HSA_AGENT_INFO_NODE, NULL));
  SHOW(hsa_isa_from_name("amdgcn-amd-amdhsa--gfx1030", &named) ?: named.handle == isa.handle);
  SHOW(hsa_isa_from_name("nonsense", &named));
  SHOW(hsa_amd_coherency_get_type(cpu, &coherency));
  SHOW(hsa_amd_coherency_set_type(gpu, 9));
}

static void ask_of_pool(const char *name, hsa_amd_memory_pool_t pool) {
  for (int each = 0; each <= 19; each++) {
    bool is_size = each == HSA_AMD_MEMORY_POOL_INFO_SIZE || each >= HSA_AMD_MEMORY_POOL_INFO_ALLOC_MAX_SIZE;
    SHOW_ATTRIBUTE(name, each, !is_size, hsa_amd_memory_pool_get_info(pool, each, value));
  }
  char access[64];
  for (int each = 0; each <= 3; each += each == 1 ? 2 : 1) {
    sprintf(access, "the GPU's access to %s", name);
    SHOW_ATTRIBUTE(access, each, true, hsa_amd_agent_memory_pool_get_info(gpu, pool, each, value));
    sprintf(access, "the host's access to %s", name);
    SHOW_ATTRIBUTE(access, each, true, hsa_amd_agent_memory_pool_get_info(cpu, pool, each, value));
  }
}

static void show_pointer(const char *name, char *start, size_t offset) {
  hsa_amd_pointer_info_t info = {.size = sizeof info};
  uint32_t count = 0;
  hsa_agent_t *agents = NULL;
  hsa_status_t status = hsa_amd_pointer_info(start + offset, &info, malloc, &count, &agents);
  printf("pointer to %s => %#x, type %d", name, status, info.type);
  if (info.type != HSA_EXT_POINTER_TYPE_UNKNOWN)
    printf(", %zu bytes, host's base %d, agent's base %d, GPU's %d, flags %u, %u agents, data %p", info.sizeInBytes,
           info.hostBaseAddress == start, info.agentBaseAddress == start, info.agentOwner.handle == gpu.handle,
           info.global_flags, count, info.userData);
  printf("\n");
  free(agents);
}

static void count_call(void *address, void *count) { ++*(int *)count; }

static void ask_of_memory(void) {
  char *device, *host, on_stack[8];
  int calls = 0;
  SHOW(hsa_amd_memory_pool_allocate(device_pool, 0, 0, (void **)&device));
  SHOW(hsa_amd_memory_pool_allocate(device_pool, 100, 0, NULL));
  SHOW(hsa_amd_memory_pool_allocate(no_pool, 100, 0, (void **)&device));
  SHOW(hsa_amd_memory_pool_allocate(lds_pool, 100, 0, (void **)&device));
  SHOW(hsa_amd_memory_pool_allocate(device_pool, 1ul << 50, 0, (void **)&device));
  SHOW(hsa_amd_memory_pool_allocate(device_pool, 5000, 0, (void **)&device) ?: (uintptr_t)device % 4096);
  SHOW(hsa_amd_memory_pool_allocate(host_pool, 100, 0, (void **)&host) ?: host[99]);
  show_pointer("device memory", device, 4999);
  show_pointer("host memory", host, 0);
  show_pointer("the stack", on_stack, 0);
  SHOW(hsa_amd_agents_allow_access(0, &gpu, NULL, host));
  SHOW(hsa_amd_agents_allow_access(1, &no_agent, NULL, host));
  SHOW(hsa_amd_agents_allow_access(1, &gpu, NULL, on_stack));
  SHOW(hsa_amd_agents_allow_access(1, &gpu, NULL, host));
  SHOW(hsa_amd_pointer_info_set_userdata(host, (void *)0x1234));
  SHOW(hsa_amd_pointer_info_set_userdata(on_stack, NULL));
  show_pointer("host memory that the GPU may reach", host, 50);
  SHOW(hsa_amd_pointer_info(NULL, &(hsa_amd_pointer_info_t){.size = 8}, NULL, NULL, NULL));
  SHOW(hsa_amd_pointer_info(host, &(hsa_amd_pointer_info_t){0}, NULL, NULL, NULL));

  SHOW(hsa_amd_memory_fill(device + 1, 0, 1));
  SHOW(hsa_amd_memory_fill(on_stack, 0, 1));
  SHOW(hsa_amd_memory_fill(device, 0, 1 << 20));
  SHOW(hsa_amd_memory_fill(device + 4996, 0, 2));
  SHOW(hsa_amd_memory_fill(device, 0x01020304, 1250));
  SHOW(hsa_memory_copy(NULL, device, 1));
  SHOW(hsa_memory_copy(on_stack, device + 4992, 8) ?: *(long *)on_stack);
  SHOW(hsa_memory_register(host, 0));
  SHOW(hsa_memory_assign_agent(host, no_agent, HSA_ACCESS_PERMISSION_RW));

  SHOW(hsa_amd_register_deallocation_callback(on_stack, count_call, &calls));
  SHOW(hsa_amd_deregister_deallocation_callback(host, count_call));
  SHOW(hsa_amd_register_deallocation_callback(host + 1, count_call, &calls));
  SHOW(hsa_amd_memory_pool_free(NULL));
  SHOW(hsa_amd_memory_pool_free(host) ?: calls);
  SHOW(hsa_amd_memory_pool_free(device));
  show_pointer("freed memory", device, 0);
}

static void ask_of_locks(void) {
  char *pages = mmap(NULL, 3 * 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), *start = pages + 100, *locked;
  munmap(pages + 2 * 4096, 4096);
  SHOW(hsa_amd_memory_lock(NULL, 1, NULL, 0, (void **)&locked));
  SHOW(hsa_amd_memory_lock(start, 0, NULL, 0, (void **)&locked));
  SHOW(hsa_amd_memory_lock(start, 1, &gpu, 0, (void **)&locked));
  SHOW(hsa_amd_memory_lock(start, 1, &no_agent, 1, (void **)&locked));
  SHOW(hsa_amd_memory_lock((void *)0x1000, 4096, NULL, 0, (void **)&locked));
  SHOW(hsa_amd_memory_lock_to_pool(start, 1, NULL, 0, device_pool, 0, (void **)&locked));
  SHOW(hsa_amd_memory_lock_to_pool(start, 1, NULL, 0, host_pool, 1, (void **)&locked));
  SHOW(hsa_amd_memory_lock(start, 5000, &gpu, 1, (void **)&locked) ?: (uintptr_t)locked % 4096);
  show_pointer("locked memory", start, 4999);
  show_pointer("the GPU's view of locked memory", locked, 1);
  SHOW(hsa_amd_memory_unlock(start));
  show_pointer("unlocked memory", start, 0);
  SHOW(hsa_amd_memory_unlock(NULL));
  SHOW(hsa_amd_memory_unlock(start));
  mprotect(pages, 4096, PROT_READ);
  SHOW(hsa_amd_memory_lock(pages, 4096, NULL, 0, (void **)&locked) ?: hsa_amd_memory_unlock(pages));
}

static long await(hsa_signal_t signal, long value) {
  return hsa_signal_wait_scacquire(signal, HSA_SIGNAL_CONDITION_EQ, value, LONG_WAIT, HSA_WAIT_STATE_BLOCKED);
}

static bool pass_on(hsa_signal_value_t value, void *signal) {
  hsa_signal_store_screlease(*(hsa_signal_t *)signal, value);
  return false;
}

static void ask_of_signals(void) {
  hsa_signal_t pair[2], found;
  hsa_signal_condition_t conditions[] = {HSA_SIGNAL_CONDITION_LT, HSA_SIGNAL_CONDITION_GTE};
  hsa_signal_value_t operands[] = {0, 50}, value;
  hsa_signal_group_t group;
  SHOW(hsa_signal_create(0, 0, NULL, NULL));
  SHOW(hsa_signal_create(0, 1, NULL, pair));
  SHOW(hsa_signal_create(0, 2, (hsa_agent_t[]){gpu, gpu}, pair));
  SHOW(hsa_signal_destroy(no_signal));
  SHOW(hsa_signal_create(12, 0, NULL, &pair[0]) ?: hsa_signal_create(0, 0, NULL, &pair[1]));
  hsa_signal_add_relaxed(pair[0], 3), hsa_signal_xor_screlease(pair[0], 6), hsa_signal_or_relaxed(pair[0], 64);
  hsa_signal_and_scacquire(pair[0], ~1), hsa_signal_subtract_scacq_screl(pair[0], 2);
  SHOW(hsa_signal_cas_relaxed(pair[0], 1, 2));
  SHOW(hsa_signal_exchange_relaxed(pair[0], 5));
  SHOW(hsa_signal_wait_relaxed(pair[0], HSA_SIGNAL_CONDITION_NE, 5, 1000, HSA_WAIT_STATE_BLOCKED));
  SHOW(hsa_amd_signal_wait_any(2, pair, conditions, operands, 1000, HSA_WAIT_STATE_BLOCKED, &value));
  SHOW(hsa_amd_signal_async_handler(pair[0], HSA_SIGNAL_CONDITION_GTE, 50, NULL, NULL));
  SHOW(hsa_amd_signal_async_handler(no_signal, HSA_SIGNAL_CONDITION_GTE, 50, pass_on, NULL));
  SHOW(hsa_amd_signal_async_handler(pair[0], HSA_SIGNAL_CONDITION_GTE, 50, pass_on, &pair[1]));
  hsa_signal_store_screlease(pair[0], 77);
  SHOW(hsa_amd_signal_wait_any(2, pair, conditions, operands, LONG_WAIT, HSA_WAIT_STATE_BLOCKED, &value) * 256 + value);
  SHOW(hsa_signal_group_create(0, pair, 1, &cpu, &group));
  SHOW(hsa_signal_group_create(2, pair, 1, &cpu, &group));
  SHOW(hsa_signal_group_wait_any_relaxed(group, conditions, operands, HSA_WAIT_STATE_BLOCKED, &found, &value) ?: value);
  SHOW(hsa_signal_group_destroy(group) ?: hsa_signal_destroy(pair[0]) ?: hsa_signal_destroy(pair[1]));
}

static void ask_of_copies(void) {
  char *device, *host;
  hsa_signal_t gate, done;
  hsa_amd_profiling_async_copy_time_t time;
  hsa_amd_memory_pool_allocate(device_pool, 64, 0, (void **)&device);
  hsa_amd_memory_pool_allocate(host_pool, 64, 0, (void **)&host);
  hsa_amd_agents_allow_access(1, &gpu, NULL, host);
  hsa_signal_create(1, 0, NULL, &gate), hsa_signal_create(2, 0, NULL, &done);
  strcpy(host, "AB");
  SHOW(hsa_amd_memory_async_copy(NULL, gpu, host, cpu, 8, 0, NULL, done));
  SHOW(hsa_amd_memory_async_copy(device, no_agent, host, cpu, 8, 0, NULL, done));
  SHOW(hsa_amd_memory_async_copy(device, gpu, host, cpu, 8, 1, NULL, done));
  SHOW(hsa_amd_memory_async_copy(device, gpu, host, cpu, 8, 0, NULL, no_signal));
  SHOW(hsa_amd_memory_async_copy(device, gpu, host, cpu, 0, 0, NULL, done) ?: hsa_signal_load_relaxed(done));
  // The second copy names no dependency, but comes after the first on the same engine.
  SHOW(hsa_amd_memory_async_copy(device, gpu, host, cpu, 1, 1, &gate, done));
  SHOW(hsa_amd_memory_async_copy(device, gpu, host + 1, cpu, 1, 0, NULL, done));
  SHOW(hsa_signal_wait_relaxed(done, HSA_SIGNAL_CONDITION_LT, 2, 10000000, HSA_WAIT_STATE_BLOCKED));
  hsa_signal_store_screlease(gate, 0);
  SHOW(await(done, 0) ?: hsa_memory_copy(host, device, 1) ?: host[0]);
  SHOW(hsa_amd_profiling_get_async_copy_time(no_signal, &time));
  SHOW(hsa_amd_profiling_get_dispatch_time(cpu, done, (void *)&time));
}

/** Submits a packet whose first four bytes are still to be written. */
static void submit(hsa_queue_t *queue, const void *packet, uint32_t type, uint32_t setup) {
  uint64_t index = hsa_queue_add_write_index_relaxed(queue, 1);
  char *slot = (char *)queue->base_address + 64 * (index % queue->size);
  uint32_t fences = HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE |
                    HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE;
  memcpy(slot + 4, (const char *)packet + 4, 60);
  __atomic_store_n((uint32_t *)slot, type | fences | setup << 16, __ATOMIC_RELEASE);
  hsa_signal_store_screlease(queue->doorbell_signal, index);
}

static void note_error(hsa_status_t status, hsa_queue_t *queue, void *signal) { pass_on(status, signal); }

static long error_of(const void *packet, uint32_t type) {
  hsa_queue_t *queue;
  hsa_signal_t error;
  hsa_signal_create(0, 0, NULL, &error);
  hsa_queue_create(gpu, 64, HSA_QUEUE_TYPE_MULTI, note_error, &error, -1, -1, &queue);
  submit(queue, packet, type, 1);
  return hsa_signal_wait_scacquire(error, HSA_SIGNAL_CONDITION_NE, 0, LONG_WAIT, HSA_WAIT_STATE_BLOCKED);
}

static void ask_of_queues(void) {
  hsa_queue_t *queue;
  hsa_agent_t owner;
  hsa_signal_t open, shut, done;
  SHOW(hsa_queue_create(gpu, 100, HSA_QUEUE_TYPE_MULTI, NULL, NULL, -1, -1, &queue));
  SHOW(hsa_queue_create(gpu, 32, HSA_QUEUE_TYPE_MULTI, NULL, NULL, -1, -1, &queue));
  SHOW(hsa_queue_create(gpu, 1 << 18, HSA_QUEUE_TYPE_MULTI, NULL, NULL, -1, -1, &queue));
  SHOW(hsa_queue_create(gpu, 64, 9, NULL, NULL, -1, -1, &queue));
  SHOW(hsa_queue_create(cpu, 64, HSA_QUEUE_TYPE_MULTI, NULL, NULL, -1, -1, &queue));
  SHOW(hsa_queue_create(no_agent, 64, HSA_QUEUE_TYPE_MULTI, NULL, NULL, -1, -1, &queue));
  SHOW(hsa_queue_create(gpu, 64, HSA_QUEUE_TYPE_MULTI, NULL, NULL, -1, -1, &queue) ?: queue->size + queue->features);
  SHOW(hsa_queue_destroy(NULL));
  SHOW(hsa_amd_queue_set_priority(queue, 9));
  SHOW(hsa_amd_queue_cu_set_mask(queue, 5, &(uint32_t){1}));
  SHOW(hsa_amd_queue_get_info(queue, HSA_AMD_QUEUE_INFO_AGENT, &owner) ?: owner.handle == gpu.handle);

  hsa_signal_create(0, 0, NULL, &open), hsa_signal_create(1, 0, NULL, &shut), hsa_signal_create(1, 0, NULL, &done);
  hsa_barrier_and_packet_t barrier = {.dep_signal = {shut, no_signal, open}, .completion_signal = done};
  submit(queue, &barrier, HSA_PACKET_TYPE_BARRIER_AND, 0);
  SHOW(hsa_signal_wait_relaxed(done, HSA_SIGNAL_CONDITION_EQ, 0, 10000000, HSA_WAIT_STATE_BLOCKED));
  hsa_signal_store_screlease(shut, 0);
  SHOW(await(done, 0));
  SHOW(hsa_queue_inactivate(queue) ?: hsa_queue_destroy(queue));
  SHOW(error_of(&barrier, 77));
}

static hsa_status_t load(hsa_executable_t executable, const char *path) {
  hsa_code_object_reader_t reader;
  return hsa_code_object_reader_create_from_file(open(path, O_RDONLY), &reader)
             ?: hsa_executable_load_agent_code_object(executable, gpu, reader, NULL, NULL);
}

static hsa_executable_t new_executable(void) {
  hsa_executable_t executable;
  hsa_executable_create_alt(HSA_PROFILE_FULL, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, NULL, &executable);
  return executable;
}

static hsa_status_t count_symbol(hsa_executable_t executable, hsa_executable_symbol_t symbol, void *count) {
  return ++*(int *)count, HSA_STATUS_SUCCESS;
}

static uint64_t ask_of_symbol(hsa_executable_t executable, const char *name) {
  hsa_executable_symbol_t symbol;
  hsa_executable_get_symbol_by_name(executable, name, &gpu, &symbol);
  for (int each = 0; each <= 24; each++)
    SHOW_ATTRIBUTE(name, each, each < HSA_EXECUTABLE_SYMBOL_INFO_AGENT, hsa_executable_symbol_get_info(symbol, each, value));
  uint64_t object = 0;
  hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, &object);
  return object;
}

static void ask_of_dispatches(uint64_t kernel) {
  int **arguments, result;
  hsa_queue_t *queue;
  hsa_signal_t done;
  hsa_amd_memory_pool_allocate(kernarg_pool, 512, 0, (void **)&arguments);
  hsa_amd_agents_allow_access(1, &gpu, NULL, arguments);
  hsa_amd_memory_lock(&result, sizeof result, NULL, 0, (void **)arguments);
  hsa_signal_create(1, 0, NULL, &done);
  hsa_queue_create(gpu, 64, HSA_QUEUE_TYPE_MULTI, NULL, NULL, -1, -1, &queue);
  hsa_kernel_dispatch_packet_t packet = {0, 0, 1, 1, 1, 0, 1, 1, 1, .kernel_object = kernel, arguments, .completion_signal = done};
  submit(queue, &packet, HSA_PACKET_TYPE_KERNEL_DISPATCH, 1);
  SHOW(await(done, 0) ?: result);
  hsa_amd_memory_unlock(&result);

  hsa_kernel_dispatch_packet_t wide_block = packet, much_lds = packet, no_kernel = packet;
  wide_block.workgroup_size_x = wide_block.grid_size_x = 2048;
  much_lds.group_segment_size = 1 << 20;
  no_kernel.kernel_object = 0;
  SHOW(error_of(&wide_block, HSA_PACKET_TYPE_KERNEL_DISPATCH));
  SHOW(error_of(&much_lds, HSA_PACKET_TYPE_KERNEL_DISPATCH));
  SHOW(error_of(&no_kernel, HSA_PACKET_TYPE_KERNEL_DISPATCH));
}

static void ask_of_code(const char *library, const char *kernel, const char *other_target) {
  hsa_code_object_reader_t reader;
  hsa_executable_t executable = new_executable(), found;
  hsa_executable_symbol_t symbol;
  hsa_ven_amd_loader_1_03_pfn_t loader;
  static const char JUNK[128] = "junk";
  const void *host_address;
  int *variable, symbols = 0;
  SHOW(hsa_code_object_reader_create_from_memory(NULL, 1, &reader));
  SHOW(hsa_code_object_reader_create_from_file(-1, &reader));
  SHOW(hsa_code_object_reader_destroy((hsa_code_object_reader_t){0}));
  SHOW(hsa_code_object_reader_create_from_memory(JUNK, sizeof JUNK, &reader));
  SHOW(hsa_executable_load_agent_code_object(new_executable(), gpu, reader, NULL, NULL));
  SHOW(hsa_executable_create_alt(9, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, NULL, &found));
  SHOW(hsa_executable_freeze((hsa_executable_t){0}, NULL));
  SHOW(load(new_executable(), other_target));
  SHOW(load(new_executable(), kernel));

  hsa_amd_memory_pool_allocate(device_pool, sizeof *variable, 0, (void **)&variable);
  hsa_amd_memory_fill(variable, 1, 1);
  SHOW(hsa_executable_agent_global_variable_define(executable, gpu, "from_program", variable));
  SHOW(hsa_executable_agent_global_variable_define(executable, gpu, "from_program", variable + 1));
  SHOW(load(executable, library) ?: load(executable, kernel) ?: hsa_executable_freeze(executable, NULL));
  SHOW(hsa_executable_freeze(executable, NULL));
  SHOW(load(executable, library));
  SHOW(hsa_executable_global_variable_define(executable, "late", variable));
  SHOW(hsa_executable_get_symbol_by_name(executable, "nothing", &gpu, &symbol));
  SHOW(hsa_executable_get_symbol_by_name(executable, "counter", NULL, &symbol));
  SHOW(hsa_executable_iterate_symbols(executable, count_symbol, &symbols) ?: symbols);
  for (int each = 0; each <= 4; each++)
    SHOW_ATTRIBUTE("the executable", each, true, hsa_executable_get_info(executable, each, value));
  ask_of_symbol(executable, "counter");
  ask_of_symbol(executable, "limit");
  void *object = (void *)ask_of_symbol(executable, "sum.kd");

  SHOW(hsa_system_get_major_extension_table(HSA_EXTENSION_AMD_LOADER, 1, sizeof loader, &loader));
  SHOW(loader.hsa_ven_amd_loader_query_executable(object, &found) ?: found.handle == executable.handle);
  SHOW(loader.hsa_ven_amd_loader_query_host_address(object, &host_address) ?: ((const uint32_t *)host_address)[2]);
  SHOW(loader.hsa_ven_amd_loader_query_host_address(variable, &host_address));
  ask_of_dispatches((uintptr_t)object);
  SHOW(hsa_executable_destroy(executable));
}

void ask_all(const char *answers, const char *library, const char *kernel, const char *other_target) {
  // Node makes a pipe non-blocking, and `printf` would then lose lines.
  freopen(answers, "w", stdout);
  setlinebuf(stdout);
  SHOW(hsa_shut_down());
  SHOW(hsa_iterate_agents(note_agent, NULL));
  SHOW(hsa_init() ?: hsa_init() ?: hsa_shut_down() ?: hsa_iterate_agents(note_agent, NULL));
  hsa_amd_agent_iterate_memory_pools(cpu, note_pool, NULL);
  hsa_amd_agent_iterate_memory_pools(gpu, note_pool, &gpu);
  ask_of_system();
  ask_of_agents();
  ask_of_pool("the host's pool", host_pool);
  ask_of_pool("the kernarg pool", kernarg_pool);
  ask_of_pool("the device's pool", device_pool);
  ask_of_pool("the LDS", lds_pool);
  ask_of_memory();
  ask_of_locks();
  ask_of_signals();
  ask_of_copies();
  ask_of_queues();
  ask_of_code(library, kernel, other_target);
  puts("the end => reached");
}
