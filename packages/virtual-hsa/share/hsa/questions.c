// What a client can ask about the system, its agents and their memory. The server has nearly all the answers.
#include "runtime.h"

hsa_status_t hsa_status_string(hsa_status_t status, const char **text) {
  if (!text) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  switch (status) {
#define NAME_STATUS(name)                                                                                              \
  case name: *text = #name; return HSA_STATUS_SUCCESS;
    FOR_EACH_STATUS(NAME_STATUS)
  default: return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

hsa_status_t hsa_system_get_info(uint32_t attribute, void *value) {
  REQUIRE(value, INVALID_ARGUMENT);
  if (attribute == HSA_SYSTEM_INFO_TIMESTAMP) *(uint64_t *)value = nanoseconds();
  else if (attribute == HSA_AMD_SYSTEM_INFO_BUILD_VERSION) *(const char **)value = "gpu virtual-hsa";
  else return ASK(value, attribute);
  return HSA_STATUS_SUCCESS;
}

// Extensions

hsa_status_t hsa_extension_get_name(uint16_t extension, const char **name) {
  REQUIRE(name, INVALID_ARGUMENT);
  switch (extension) {
#define NAME_EXTENSION(constant)                                                                                       \
  case constant: *name = #constant; return HSA_STATUS_SUCCESS;
    NAME_EXTENSION(HSA_EXTENSION_FINALIZER)
    NAME_EXTENSION(HSA_EXTENSION_IMAGES)
    NAME_EXTENSION(HSA_EXTENSION_PERFORMANCE_COUNTERS)
    NAME_EXTENSION(HSA_EXTENSION_PROFILING_EVENTS)
    NAME_EXTENSION(HSA_EXTENSION_AMD_PROFILER)
    NAME_EXTENSION(HSA_EXTENSION_AMD_LOADER)
    NAME_EXTENSION(HSA_EXTENSION_AMD_AQLPROFILE)
  default: *name = "HSA_EXTENSION_INVALID"; return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

hsa_status_t hsa_system_extension_supported(uint16_t extension, uint16_t major, uint16_t minor, bool *result) {
  return ASK(result, extension, major, minor);
}

hsa_status_t hsa_agent_extension_supported(uint16_t extension, handle_t agent, uint16_t major, uint16_t minor,
                                           bool *result) {
  return ASK(result, extension, agent, major, minor);
}

hsa_status_t hsa_system_major_extension_supported(uint16_t extension, uint16_t major, uint16_t *minor, bool *result) {
  REQUIRE(minor, INVALID_ARGUMENT);
  *minor = 0;
  return hsa_system_extension_supported(extension, major, *minor, result);
}

hsa_status_t hsa_agent_major_extension_supported(uint16_t extension, handle_t agent, uint16_t major, uint16_t *minor,
                                                 bool *result) {
  REQUIRE(minor, INVALID_ARGUMENT);
  *minor = 0;
  return hsa_agent_extension_supported(extension, agent, major, *minor, result);
}

hsa_status_t hsa_system_get_major_extension_table(uint16_t extension, uint16_t major, size_t size, void *table) {
  REQUIRE(table && size, INVALID_ARGUMENT);
  if (extension != HSA_EXTENSION_AMD_LOADER || major != 1) return FORWARD(extension);
  copy_loader_table(table, size);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_system_get_extension_table(uint16_t extension, uint16_t major, uint16_t minor, void *table) {
  // The loader's table grew with each minor version.
  static const size_t ENTRIES[] = {3, 5, 6, 7};
  REQUIRE(minor < sizeof ENTRIES / sizeof *ENTRIES, INVALID_ARGUMENT);
  return hsa_system_get_major_extension_table(extension, major, ENTRIES[minor] * sizeof(void *), table);
}

// Lists

hsa_status_t hsa_iterate_agents(visitor_t *visit, void *data) { return visit_each(THIS_CALL(), visit, data); }

#define DEFINE_ITERATION(name)                                                                                         \
  hsa_status_t name(handle_t owner, visitor_t *visit, void *data) {                                                    \
    return visit_each(THIS_CALL(.arguments = {owner}), visit, data);                                                   \
  }
DEFINE_ITERATION(hsa_agent_iterate_caches)
DEFINE_ITERATION(hsa_agent_iterate_isas)
DEFINE_ITERATION(hsa_agent_iterate_regions)
DEFINE_ITERATION(hsa_amd_agent_iterate_memory_pools)
DEFINE_ITERATION(hsa_isa_iterate_wavefronts)

// Attributes

#define DEFINE_QUERY(name)                                                                                             \
  hsa_status_t name(handle_t subject, uint32_t attribute, void *value) { return ASK(value, subject, attribute); }
DEFINE_QUERY(hsa_agent_get_exception_policies)
DEFINE_QUERY(hsa_agent_get_info)
DEFINE_QUERY(hsa_amd_image_get_info_max_dim)
DEFINE_QUERY(hsa_amd_memory_pool_get_info)
DEFINE_QUERY(hsa_cache_get_info)
DEFINE_QUERY(hsa_executable_get_info)
DEFINE_QUERY(hsa_executable_symbol_get_info)
DEFINE_QUERY(hsa_isa_get_exception_policies)
DEFINE_QUERY(hsa_isa_get_info_alt)
DEFINE_QUERY(hsa_region_get_info)
DEFINE_QUERY(hsa_wavefront_get_info)

hsa_status_t hsa_amd_agent_memory_pool_get_info(handle_t agent, handle_t pool, uint32_t attribute, void *value) {
  return ASK(value, agent, pool, attribute);
}

hsa_status_t hsa_amd_memory_pool_can_migrate(handle_t from, handle_t to, bool *result) { return ASK(result, from, to); }

hsa_status_t hsa_isa_get_info(handle_t isa, uint32_t attribute, uint32_t call_convention, void *value) {
  REQUIRE(call_convention == 0, INVALID_INDEX);
  return hsa_isa_get_info_alt(isa, attribute, value);
}

hsa_status_t hsa_isa_from_name(const char *name, handle_t *isa) {
  REQUIRE(name, INVALID_ARGUMENT);
  return ask_server(THIS_CALL(.input = name, .input_size = strlen(name), .output = isa));
}

hsa_status_t hsa_isa_compatible(handle_t code_isa, handle_t agent_isa, bool *result) {
  return ASK(result, code_isa, agent_isa);
}

hsa_status_t hsa_isa_get_round_method(handle_t isa, uint32_t type, uint32_t flush_mode, uint32_t *method) {
  return ASK(method, isa, type, flush_mode);
}

hsa_status_t hsa_amd_profiling_convert_tick_to_system_domain(handle_t agent, uint64_t ticks, uint64_t *system_ticks) {
  return ASK(system_ticks, agent, ticks);
}

hsa_status_t hsa_amd_coherency_get_type(handle_t agent, uint32_t *type) { return ASK(type, agent); }

hsa_status_t hsa_amd_coherency_set_type(handle_t agent, uint32_t type) { return FORWARD(agent, type); }

hsa_status_t hsa_amd_agent_set_async_scratch_limit(handle_t agent) { return FORWARD(agent); }
