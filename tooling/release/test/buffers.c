// The native library in @gpu/hsa-hooks's README.
#include <hsa/hsa_ext_amd.h>

static hsa_status_t take_pool(hsa_amd_memory_pool_t pool, void *result) {
  *(hsa_amd_memory_pool_t *)result = pool;
  return HSA_STATUS_INFO_BREAK;
}

static hsa_status_t take_gpu_pool(hsa_agent_t agent, void *result) {
  hsa_device_type_t type;
  hsa_agent_get_info(agent, HSA_AGENT_INFO_DEVICE, &type);
  return type == HSA_DEVICE_TYPE_GPU ? hsa_amd_agent_iterate_memory_pools(agent, take_pool, result)
                                     : HSA_STATUS_SUCCESS;
}

void use_buffer(size_t size) {
  hsa_amd_memory_pool_t pool;
  void *buffer;
  hsa_init();
  hsa_iterate_agents(take_gpu_pool, &pool);
  if (hsa_amd_memory_pool_allocate(pool, size, 0, &buffer) == HSA_STATUS_SUCCESS) hsa_amd_memory_pool_free(buffer);
}
