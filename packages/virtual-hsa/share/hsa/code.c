// Code objects and executables. The library sends the bytes, and the server does the rest.
#include "runtime.h"

#include <sys/mman.h>
#include <unistd.h>

// Code objects

hsa_status_t hsa_code_object_reader_create_from_memory(const void *bytes, size_t size, handle_t *reader) {
  REQUIRE(bytes && size, INVALID_ARGUMENT);
  return ask_server(THIS_CALL(.input = host_view(bytes), .input_size = size, .output = reader));
}

static off_t size_of_file(int file) {
  off_t position = lseek(file, 0, SEEK_CUR), size = lseek(file, 0, SEEK_END);
  lseek(file, position, SEEK_SET);
  return size;
}

static hsa_status_t create_reader_from_part_of_file(int file, size_t offset, size_t size, handle_t *reader) {
  REQUIRE(reader && file >= 0, INVALID_ARGUMENT);
  off_t file_size = size_of_file(file);
  REQUIRE(file_size > 0 && offset <= (size_t)file_size && size <= file_size - offset, INVALID_FILE);
  char *bytes = mmap(NULL, file_size, PROT_READ, MAP_PRIVATE, file, 0);
  REQUIRE(bytes != MAP_FAILED, INVALID_FILE);
  hsa_status_t status = hsa_code_object_reader_create_from_memory(bytes + offset, size, reader);
  munmap(bytes, file_size);
  return status;
}

hsa_status_t hsa_code_object_reader_create_from_file(int file, handle_t *reader) {
  return create_reader_from_part_of_file(file, 0, size_of_file(file), reader);
}

hsa_status_t hsa_code_object_reader_destroy(handle_t reader) { return FORWARD(reader); }

hsa_status_t hsa_code_object_deserialize(const void *bytes, size_t size, const char *options, handle_t *code_object) {
  (void)options;
  REQUIRE(bytes && size, INVALID_ARGUMENT);
  return ask_server(THIS_CALL(.input = host_view(bytes), .input_size = size, .output = code_object));
}

hsa_status_t hsa_code_object_destroy(handle_t code_object) { return FORWARD(code_object); }

// Executables. The options that several of these functions take are all for ROCr's own debugging.

hsa_status_t hsa_executable_create(uint32_t profile, uint32_t state, const char *options, handle_t *executable) {
  (void)options;
  return ASK(executable, profile, state);
}

hsa_status_t hsa_executable_create_alt(uint32_t profile, uint32_t rounding, const char *options, handle_t *executable) {
  (void)options;
  return ASK(executable, profile, rounding);
}

hsa_status_t hsa_executable_destroy(handle_t executable) { return FORWARD(executable); }

hsa_status_t hsa_executable_load_code_object(handle_t executable, handle_t agent, handle_t code_object) {
  return FORWARD(executable, agent, code_object);
}

hsa_status_t hsa_executable_load_agent_code_object(handle_t executable, handle_t agent, handle_t reader,
                                                   const char *options, handle_t *loaded) {
  (void)options;
  handle_t unwanted;
  return ASK(loaded ? loaded : &unwanted, executable, agent, reader);
}

hsa_status_t hsa_executable_freeze(handle_t executable) { return FORWARD(executable); }

hsa_status_t hsa_executable_validate(handle_t executable, uint32_t *result) { return ASK(result, executable); }

hsa_status_t hsa_executable_validate_alt(handle_t executable, const char *options, uint32_t *result) {
  (void)options;
  return hsa_executable_validate(executable, result);
}

// Symbols

static hsa_status_t call_with_name(struct call *call, const char *name) {
  REQUIRE(name, INVALID_ARGUMENT);
  call->input = name;
  call->input_size = strlen(name);
  return call_server(call);
}

hsa_status_t hsa_executable_global_variable_define(handle_t executable, const char *name, void *address) {
  return call_with_name(THIS_CALL(.arguments = {executable, (uintptr_t)address}), name);
}

hsa_status_t hsa_executable_agent_global_variable_define(handle_t executable, handle_t agent, const char *name,
                                                         void *address) {
  return call_with_name(THIS_CALL(.arguments = {executable, agent, (uintptr_t)address}), name);
}

hsa_status_t hsa_executable_readonly_variable_define(handle_t executable, handle_t agent, const char *name,
                                                     void *address) {
  return call_with_name(THIS_CALL(.arguments = {executable, agent, (uintptr_t)address}), name);
}

hsa_status_t hsa_executable_get_symbol_by_name(handle_t executable, const char *name, const handle_t *agent,
                                               handle_t *symbol) {
  REQUIRE(symbol, INVALID_ARGUMENT);
  return call_with_name(THIS_CALL(.arguments = {executable, agent ? *agent : 0}, .output = symbol), name);
}

/** Only HSAIL had modules and call conventions. */
hsa_status_t hsa_executable_get_symbol(handle_t executable, const char *module, const char *name, handle_t agent,
                                       int32_t call_convention, handle_t *symbol) {
  (void)call_convention;
  REQUIRE(symbol, INVALID_ARGUMENT);
  REQUIRE(!module || !*module, INVALID_SYMBOL_NAME);
  return call_with_name(THIS_CALL(.arguments = {executable, agent}, .output = symbol), name);
}

typedef hsa_status_t member_visitor_t(handle_t executable, handle_t member, void *data);
typedef hsa_status_t agent_member_visitor_t(handle_t executable, handle_t agent, handle_t member, void *data);

/** A visit to an executable's members, whose callback hears of the executable too. It has one of the two. */
struct visit {
  handle_t executable, agent;
  member_visitor_t *visit;
  agent_member_visitor_t *visit_with_agent;
  void *data;
};

static hsa_status_t visit_member(handle_t member, void *context) {
  struct visit *visit = context;
  if (visit->visit) return visit->visit(visit->executable, member, visit->data);
  return visit->visit_with_agent(visit->executable, visit->agent, member, visit->data);
}

static hsa_status_t visit_members(const char *name, struct visit visit) {
  REQUIRE(visit.visit || visit.visit_with_agent, INVALID_ARGUMENT);
  return visit_each(&(struct call){.name = name, .arguments = {visit.executable, visit.agent}}, visit_member, &visit);
}

hsa_status_t hsa_executable_iterate_symbols(handle_t executable, member_visitor_t *visit, void *data) {
  return visit_members(__func__, (struct visit){.executable = executable, .visit = visit, .data = data});
}

hsa_status_t hsa_executable_iterate_program_symbols(handle_t executable, member_visitor_t *visit, void *data) {
  return visit_members(__func__, (struct visit){.executable = executable, .visit = visit, .data = data});
}

hsa_status_t hsa_executable_iterate_agent_symbols(handle_t executable, handle_t agent, agent_member_visitor_t *visit,
                                                  void *data) {
  return visit_members(__func__, (struct visit){executable, agent, .visit_with_agent = visit, .data = data});
}

// AMD's loader extension

static hsa_status_t query_executable(const void *address, handle_t *executable) {
  return ASK(executable, (uintptr_t)address);
}

static hsa_status_t query_host_address(const void *address, const void **host_address) {
  REQUIRE(host_address, INVALID_ARGUMENT);
  handle_t executable;
  TRY(query_executable(address, &executable));
  *host_address = host_view(address);
  return HSA_STATUS_SUCCESS;
}

static hsa_status_t query_segment_descriptors(void) { return FORWARD(0); }

static hsa_status_t iterate_loaded_code_objects(handle_t executable, member_visitor_t *visit, void *data) {
  return visit_members(__func__, (struct visit){.executable = executable, .visit = visit, .data = data});
}

static hsa_status_t loaded_code_object_get_info(handle_t loaded, uint32_t attribute, void *value) {
  return ASK(value, loaded, attribute);
}

static hsa_status_t iterate_executables(visitor_t *visit, void *data) { return visit_each(THIS_CALL(), visit, data); }

void copy_loader_table(void *table, size_t size) {
  // This is the order of `hsa_ven_amd_loader_1_03_pfn_t`.
  static void *const FUNCTIONS[] = {
      query_host_address,          query_segment_descriptors,       query_executable,    iterate_loaded_code_objects,
      loaded_code_object_get_info, create_reader_from_part_of_file, iterate_executables,
  };
  memcpy(table, FUNCTIONS, size < sizeof FUNCTIONS ? size : sizeof FUNCTIONS);
}
