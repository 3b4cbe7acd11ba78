import { banner, declared, emitFunctions } from "./emit.ts";
import { readHeader } from "./header.ts";
import { emitLayout, readLayouts } from "./layouts.ts";

/** Where `.ci/setup.d/rocr.sh` puts the newest runtime that CI tests on. */
export const INCLUDE = "/opt/rocr-6.3.3/include/hsa";

const FUNCTIONS = [
  /^hsa_(init|shut_down|status_string|system_get_info)$/,
  /^hsa_(iterate_agents|agent_get_info|agent_iterate_isas|isa_from_name|isa_get_info_alt)$/,
  /^hsa_amd_(agent_iterate_memory_pools|agent_memory_pool_get_info|agents_allow_access|pointer_info)/,
  /^hsa_amd_memory_(pool_(get_info|allocate|free)|lock|unlock|fill|copy_engine_status)/,
  /^hsa_(memory_copy|amd_memory_async_copy(_on_engine)?)$/,
  /^hsa_(amd_)?signal_(create|destroy|wait_any)$/,
  /^hsa_(signal_(load|store|add|subtract|exchange|cas|wait)|queue_\w+_index)_(relaxed|sc\w+)$/,
  /^hsa_(queue_(create|destroy|inactivate)|amd_queue_\w+)$/,
  /^hsa_code_object_reader_/,
  /^hsa_executable_(create_alt|destroy|load_agent_code_object|freeze|validate_alt|get_info)$/,
  /^hsa_executable_(agent_global_variable_define|get_symbol_by_name|iterate_agent_symbols|symbol_get_info)$/,
  /^hsa_amd_(profiling_\w+|register_system_event_handler)$/,
];

const ENUMS = `hsa_status_t hsa_system_info_t hsa_agent_info_t hsa_amd_agent_info_t hsa_agent_feature_t
  hsa_device_type_t hsa_profile_t hsa_default_float_rounding_mode_t hsa_isa_info_t
  hsa_amd_segment_t hsa_amd_memory_pool_info_t hsa_amd_memory_pool_global_flag_t hsa_amd_memory_pool_flag_t
  hsa_amd_agent_memory_pool_info_t hsa_amd_memory_pool_access_t hsa_amd_pointer_type_t
  hsa_signal_condition_t hsa_wait_state_t hsa_amd_signal_attribute_t
  hsa_queue_type_t hsa_amd_queue_priority_t hsa_queue_info_attribute_t hsa_packet_type_t hsa_fence_scope_t
  hsa_packet_header_t hsa_kernel_dispatch_packet_setup_t
  hsa_executable_info_t hsa_executable_symbol_info_t hsa_symbol_kind_t
  hsa_amd_event_type_t hsa_amd_memory_fault_reason_t hsa_amd_hw_exception_reset_cause_t`;

const STRUCTS = `hsa_queue_t amd_queue_t hsa_kernel_dispatch_packet_t hsa_barrier_and_packet_t hsa_barrier_or_packet_t
  hsa_amd_pointer_info_t hsa_amd_event_t hsa_amd_profiling_dispatch_time_t hsa_amd_profiling_async_copy_time_t`;

/** The generated files of `@gpu/hsa-ffi`, by their path in the repository. */
export function generateHsa(): Record<string, string> {
  const source = [`${INCLUDE}/hsa_ext_amd.h`, [`-I${INCLUDE}`, "-include", "amd_hsa_queue.h"]] as const;
  const header = readHeader(...source);
  const layouts = readLayouts(...source);

  const functions = [...header.functions.keys()].filter((name) =>
    FUNCTIONS.some((wanted) => wanted.test(name)),
  );
  const amdStatuses = [...header.enumerators].filter(
    ([name]) => name.startsWith("HSA_STATUS_") && !declared(header.enums, "hsa_status_t").has(name),
  );
  const enums = ENUMS.split(/\s+/).map((name) => emitConstants(name, [...declared(header.enums, name)]));
  const structs = STRUCTS.split(/\s+/).map((name) =>
    emitLayout(name, declared(layouts, name.replace(/t$/, "s"))),
  );

  const file = (...parts: string[]) =>
    [banner("hsa.h, hsa_ext_amd.h and amd_hsa_queue.h"), ...parts].join("\n");
  return {
    "packages/hsa-ffi/src/generated/constants.ts": file(
      ...enums,
      emitConstants("AMD's own statuses", amdStatuses),
    ),
    "packages/hsa-ffi/src/generated/functions.ts": file(emitFunctions(header, functions)),
    "packages/hsa-ffi/src/generated/layouts.ts": file(...structs),
  };
}

/** HSA's members already begin with their enum's name, so they stand alone, as they do in C. */
export function emitConstants(title: string, members: [string, number][]): string {
  return `// ${title}\n${members.map(([name, value]) => `export const ${name} = ${value};\n`).join("")}`;
}
