// A native library that calls HSA's allocator by itself, as a communication library would.
#include <hsa/hsa_ext_amd.h>
#include <pthread.h>
#include <stdint.h>

struct request {
  hsa_amd_memory_pool_t pool;
  size_t size;
  void *address;
  hsa_status_t status;
};

hsa_status_t allocate(uint64_t pool, size_t size, void **address) {
  return hsa_amd_memory_pool_allocate((hsa_amd_memory_pool_t){pool}, size, 0, address);
}

hsa_status_t release(void *address) { return hsa_amd_memory_pool_free(address); }

// A table of functions gets a different relocation from a call.
static hsa_status_t (*const volatile release_functions[])(void *) = {hsa_amd_memory_pool_free};

hsa_status_t release_through_table(void *address) { return release_functions[0](address); }

static void *allocate_and_release(void *argument) {
  struct request *request = argument;
  request->status = allocate(request->pool.handle, request->size, &request->address);
  if (request->status == HSA_STATUS_SUCCESS) request->status = release(request->address);
  return NULL;
}

// Each of `count` threads allocates a block and frees it, while the caller waits for them.
hsa_status_t use_from_threads(uint64_t pool, size_t size, int count, void **addresses) {
  pthread_t threads[count];
  struct request requests[count];
  hsa_status_t status = HSA_STATUS_SUCCESS;
  for (int i = 0; i < count; i++) {
    requests[i] = (struct request){.pool = {pool}, .size = size};
    pthread_create(&threads[i], NULL, allocate_and_release, &requests[i]);
  }
  for (int i = 0; i < count; i++) {
    pthread_join(threads[i], NULL);
    addresses[i] = requests[i].address;
    status |= requests[i].status;
  }
  return status;
}

static void *kept;

hsa_status_t keep_until_unloaded(uint64_t pool, size_t size) { return allocate(pool, size, &kept); }

__attribute__((destructor)) static void release_kept(void) {
  if (kept) release(kept);
}
