import { banner, declared } from "./emit.ts";
import { readHeader } from "./header.ts";
import { emitConstants, INCLUDE } from "./hsa.ts";
import { emitLayout, type Layout, readLayouts } from "./layouts.ts";

const HEADERS = ["amd_hsa_signal.h", "hsa_ven_amd_loader.h"];

const SERVER_ENUMS = `hsa_system_info_t hsa_extension_t hsa_endianness_t hsa_machine_model_t hsa_profile_t
  hsa_agent_info_t hsa_amd_agent_info_t hsa_agent_feature_t hsa_device_type_t hsa_default_float_rounding_mode_t
  hsa_cache_info_t hsa_isa_info_t hsa_wavefront_info_t hsa_round_method_t hsa_amd_coherency_type_t
  hsa_region_info_t hsa_amd_region_info_t hsa_access_permission_t
  hsa_amd_segment_t hsa_amd_memory_pool_info_t hsa_amd_memory_pool_global_flag_t hsa_amd_memory_pool_location_t
  hsa_amd_agent_memory_pool_info_t hsa_amd_memory_pool_access_t hsa_amd_link_info_type_t hsa_amd_pointer_type_t
  hsa_amd_copy_direction_t hsa_signal_condition_t
  hsa_queue_type_t hsa_queue_feature_t hsa_amd_queue_priority_t hsa_queue_info_attribute_t
  hsa_packet_type_t hsa_amd_packet_type_t
  hsa_executable_state_t hsa_executable_info_t hsa_executable_symbol_info_t hsa_symbol_kind_t hsa_symbol_linkage_t
  hsa_code_symbol_info_t hsa_variable_allocation_t hsa_variable_segment_t
  hsa_ven_amd_loader_loaded_code_object_info_t hsa_ven_amd_loader_loaded_code_object_kind_t
  hsa_amd_event_type_t hsa_amd_memory_fault_reason_t`;

const SERVER_STRUCTS = `amd_signal_t amd_queue_t hsa_kernel_dispatch_packet_t hsa_barrier_and_packet_t
  hsa_amd_barrier_value_packet_t hsa_amd_pointer_info_t hsa_amd_memory_pool_link_info_t hsa_amd_event_t`;

const LIBRARY_ENUMS = "hsa_system_info_t hsa_extension_t hsa_signal_condition_t hsa_amd_signal_attribute_t";

/** The fields that the library touches, in their order, with the C type that it wants for each. */
const LIBRARY_STRUCTS: Record<string, Record<string, string>> = {
  amd_signal_t: {
    kind: "_Atomic int64_t",
    value: "_Atomic int64_t",
    event_mailbox_ptr: "uint64_t",
    event_id: "uint32_t",
    reserved1: "_Atomic uint32_t",
    start_ts: "uint64_t",
    end_ts: "uint64_t",
    reserved2: "void *",
  },
  amd_queue_t: { write_dispatch_id: "_Atomic uint64_t", read_dispatch_id: "_Atomic uint64_t" },
  hsa_dim3_t: { x: "uint32_t", y: "uint32_t", z: "uint32_t" },
  hsa_pitched_ptr_t: { base: "char *", pitch: "size_t", slice: "size_t" },
  hsa_amd_profiling_dispatch_time_t: { start: "uint64_t", end: "uint64_t" },
  hsa_amd_pointer_info_t: { size: "uint32_t" },
};

type Members = [name: string, value: number][];

/** The generated files of `@gpu/virtual-hsa`, by their path in the repository. */
export function generateVirtualHsa(): Record<string, string> {
  const flags = [`-I${INCLUDE}`, ...HEADERS.flatMap((name) => ["-include", name])];
  const source = [`${INCLUDE}/hsa_ext_amd.h`, flags] as const;
  const header = readHeader(...source);
  const layouts = readLayouts(...source);

  const layoutOf = (name: string) => declared(layouts, name.replace(/t$/, "s"));
  const loose = (pattern: RegExp) => [...header.enumerators].filter(([name]) => pattern.test(name));
  const named = (names: string) =>
    names.split(/\s+/).map((name): [string, Members] => [name, [...declared(header.enums, name)]]);
  const statuses = [...new Map([...declared(header.enums, "hsa_status_t"), ...loose(/^HSA_(EXT_)?STATUS_/)])];
  const common: [string, Members][] = [
    ["hsa_status_t, with its extensions", statuses],
    ["amd_signal_kind_t", [...declared(header.enums, "amd_signal_kind_t")]],
  ];
  const imageLimits: [string, Members] = ["The limits of images", loose(/^HSA_EXT_AGENT_INFO_/)];

  const file = (...parts: string[]) => [banner("ROCr's headers"), ...parts].join("\n");
  return {
    "packages/virtual-hsa/src/generated/constants.ts": file(
      ...[...common, ...named(SERVER_ENUMS), imageLimits].map((each) => emitConstants(...each)),
    ),
    "packages/virtual-hsa/src/generated/layouts.ts": file(
      ...SERVER_STRUCTS.split(/\s+/).map((name) => emitLayout(name, layoutOf(name))),
    ),
    "packages/virtual-hsa/share/hsa/generated/hsa.h": file(
      "#pragma once\n\n#include <stddef.h>\n#include <stdint.h>\n",
      ...[...common, ...named(LIBRARY_ENUMS)].map((each) => emitCEnum(...each)),
      `#define FOR_EACH_STATUS(X)${statuses.map(([name]) => ` \\\n  X(${name})`).join("")}\n`,
      ...Object.entries(LIBRARY_STRUCTS).map(([name, fields]) => emitCStruct(name, layoutOf(name), fields)),
    ),
  };
}

function emitCEnum(title: string, members: Members): string {
  return `// ${title}\nenum {\n${members.map(([name, value]) => `  ${name} = ${value},\n`).join("")}};\n`;
}

/** The struct has only the wanted fields, with padding in place of the others. */
function emitCStruct(name: string, { size, offsets }: Layout, fields: Record<string, string>): string {
  const lines: string[] = [];
  let end = 0;
  const padTo = (offset: number) => {
    if (offset > end) lines.push(`  uint8_t unused_${end}[${offset - end}];\n`);
  };
  for (const [field, type] of Object.entries(fields)) {
    const offset = declared(offsets, field);
    padTo(offset);
    lines.push(`  ${type}${type.endsWith("*") ? "" : " "}${field};\n`);
    end = offset + (type.endsWith("32_t") ? 4 : 8);
  }
  padTo(size);
  return `typedef struct {\n${lines.join("")}} ${name};\n_Static_assert(sizeof(${name}) == ${size}, "${name}");\n`;
}
