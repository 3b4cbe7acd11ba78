// Generated from the facts in hsa.h, hsa_ext_amd.h and amd_hsa_queue.h by `pnpm generate`. Do not edit.

/** An address, a typed array whose bytes the call may use, or NULL. */
export type Pointer = bigint | ArrayBufferView | null;

export interface Functions {
  hsa_status_string(status: number, status_string: Pointer): number;
  hsa_init(): number;
  hsa_shut_down(): number;
  hsa_system_get_info(attribute: number, value: Pointer): number;
  hsa_agent_get_info(agent: bigint | number, attribute: number, value: Pointer): number;
  hsa_iterate_agents(callback: Pointer, data: Pointer): number;
  hsa_signal_create(initial_value: bigint | number, num_consumers: number, consumers: Pointer, signal: Pointer): number;
  hsa_signal_destroy(signal: bigint | number): number;
  hsa_signal_load_scacquire(signal: bigint | number): bigint | number;
  hsa_signal_load_relaxed(signal: bigint | number): bigint | number;
  hsa_signal_store_relaxed(signal: bigint | number, value: bigint | number): void;
  hsa_signal_store_screlease(signal: bigint | number, value: bigint | number): void;
  hsa_signal_exchange_scacq_screl(signal: bigint | number, value: bigint | number): bigint | number;
  hsa_signal_exchange_scacquire(signal: bigint | number, value: bigint | number): bigint | number;
  hsa_signal_exchange_relaxed(signal: bigint | number, value: bigint | number): bigint | number;
  hsa_signal_exchange_screlease(signal: bigint | number, value: bigint | number): bigint | number;
  hsa_signal_cas_scacq_screl(signal: bigint | number, expected: bigint | number, value: bigint | number): bigint | number;
  hsa_signal_cas_scacquire(signal: bigint | number, expected: bigint | number, value: bigint | number): bigint | number;
  hsa_signal_cas_relaxed(signal: bigint | number, expected: bigint | number, value: bigint | number): bigint | number;
  hsa_signal_cas_screlease(signal: bigint | number, expected: bigint | number, value: bigint | number): bigint | number;
  hsa_signal_add_scacq_screl(signal: bigint | number, value: bigint | number): void;
  hsa_signal_add_scacquire(signal: bigint | number, value: bigint | number): void;
  hsa_signal_add_relaxed(signal: bigint | number, value: bigint | number): void;
  hsa_signal_add_screlease(signal: bigint | number, value: bigint | number): void;
  hsa_signal_subtract_scacq_screl(signal: bigint | number, value: bigint | number): void;
  hsa_signal_subtract_scacquire(signal: bigint | number, value: bigint | number): void;
  hsa_signal_subtract_relaxed(signal: bigint | number, value: bigint | number): void;
  hsa_signal_subtract_screlease(signal: bigint | number, value: bigint | number): void;
  hsa_signal_wait_scacquire(signal: bigint | number, condition: number, compare_value: bigint | number, timeout_hint: bigint | number, wait_state_hint: number): bigint | number;
  hsa_signal_wait_relaxed(signal: bigint | number, condition: number, compare_value: bigint | number, timeout_hint: bigint | number, wait_state_hint: number): bigint | number;
  hsa_queue_create(agent: bigint | number, size: number, type: number, callback: Pointer, data: Pointer, private_segment_size: number, group_segment_size: number, queue: Pointer): number;
  hsa_queue_destroy(queue: Pointer): number;
  hsa_queue_inactivate(queue: Pointer): number;
  hsa_queue_load_read_index_scacquire(queue: Pointer): bigint | number;
  hsa_queue_load_read_index_relaxed(queue: Pointer): bigint | number;
  hsa_queue_load_write_index_scacquire(queue: Pointer): bigint | number;
  hsa_queue_load_write_index_relaxed(queue: Pointer): bigint | number;
  hsa_queue_store_write_index_relaxed(queue: Pointer, value: bigint | number): void;
  hsa_queue_store_write_index_screlease(queue: Pointer, value: bigint | number): void;
  hsa_queue_cas_write_index_scacq_screl(queue: Pointer, expected: bigint | number, value: bigint | number): bigint | number;
  hsa_queue_cas_write_index_scacquire(queue: Pointer, expected: bigint | number, value: bigint | number): bigint | number;
  hsa_queue_cas_write_index_relaxed(queue: Pointer, expected: bigint | number, value: bigint | number): bigint | number;
  hsa_queue_cas_write_index_screlease(queue: Pointer, expected: bigint | number, value: bigint | number): bigint | number;
  hsa_queue_add_write_index_scacq_screl(queue: Pointer, value: bigint | number): bigint | number;
  hsa_queue_add_write_index_scacquire(queue: Pointer, value: bigint | number): bigint | number;
  hsa_queue_add_write_index_relaxed(queue: Pointer, value: bigint | number): bigint | number;
  hsa_queue_add_write_index_screlease(queue: Pointer, value: bigint | number): bigint | number;
  hsa_queue_store_read_index_relaxed(queue: Pointer, value: bigint | number): void;
  hsa_queue_store_read_index_screlease(queue: Pointer, value: bigint | number): void;
  hsa_memory_copy(dst: Pointer, src: Pointer, size: bigint | number): number;
  hsa_isa_from_name(name: string | null, isa: Pointer): number;
  hsa_agent_iterate_isas(agent: bigint | number, callback: Pointer, data: Pointer): number;
  hsa_isa_get_info_alt(isa: bigint | number, attribute: number, value: Pointer): number;
  hsa_code_object_reader_create_from_file(file: number, code_object_reader: Pointer): number;
  hsa_code_object_reader_create_from_memory(code_object: Pointer, size: bigint | number, code_object_reader: Pointer): number;
  hsa_code_object_reader_destroy(code_object_reader: bigint | number): number;
  hsa_executable_create_alt(profile: number, default_float_rounding_mode: number, options: string | null, executable: Pointer): number;
  hsa_executable_destroy(executable: bigint | number): number;
  hsa_executable_load_agent_code_object(executable: bigint | number, agent: bigint | number, code_object_reader: bigint | number, options: string | null, loaded_code_object: Pointer): number;
  hsa_executable_freeze(executable: bigint | number, options: string | null): number;
  hsa_executable_get_info(executable: bigint | number, attribute: number, value: Pointer): number;
  hsa_executable_agent_global_variable_define(executable: bigint | number, agent: bigint | number, variable_name: string | null, address: Pointer): number;
  hsa_executable_validate_alt(executable: bigint | number, options: string | null, result: Pointer): number;
  hsa_executable_get_symbol_by_name(executable: bigint | number, symbol_name: string | null, agent: Pointer, symbol: Pointer): number;
  hsa_executable_symbol_get_info(executable_symbol: bigint | number, attribute: number, value: Pointer): number;
  hsa_executable_iterate_agent_symbols(executable: bigint | number, agent: bigint | number, callback: Pointer, data: Pointer): number;
  hsa_amd_profiling_set_profiler_enabled(queue: Pointer, enable: number): number;
  hsa_amd_profiling_async_copy_enable(enable: boolean): number;
  hsa_amd_profiling_get_dispatch_time(agent: bigint | number, signal: bigint | number, time: Pointer): number;
  hsa_amd_profiling_get_async_copy_time(signal: bigint | number, time: Pointer): number;
  hsa_amd_profiling_convert_tick_to_system_domain(agent: bigint | number, agent_tick: bigint | number, system_tick: Pointer): number;
  hsa_amd_signal_create(initial_value: bigint | number, num_consumers: number, consumers: Pointer, attributes: bigint | number, signal: Pointer): number;
  hsa_amd_signal_wait_any(signal_count: number, signals: Pointer, conds: Pointer, values: Pointer, timeout_hint: bigint | number, wait_hint: number, satisfying_value: Pointer): number;
  hsa_amd_queue_cu_set_mask(queue: Pointer, num_cu_mask_count: number, cu_mask: Pointer): number;
  hsa_amd_queue_cu_get_mask(queue: Pointer, num_cu_mask_count: number, cu_mask: Pointer): number;
  hsa_amd_memory_pool_get_info(memory_pool: bigint | number, attribute: number, value: Pointer): number;
  hsa_amd_agent_iterate_memory_pools(agent: bigint | number, callback: Pointer, data: Pointer): number;
  hsa_amd_memory_pool_allocate(memory_pool: bigint | number, size: bigint | number, flags: number, ptr: Pointer): number;
  hsa_amd_memory_pool_free(ptr: Pointer): number;
  hsa_amd_memory_async_copy(dst: Pointer, dst_agent: bigint | number, src: Pointer, src_agent: bigint | number, size: bigint | number, num_dep_signals: number, dep_signals: Pointer, completion_signal: bigint | number): number;
  hsa_amd_memory_async_copy_on_engine(dst: Pointer, dst_agent: bigint | number, src: Pointer, src_agent: bigint | number, size: bigint | number, num_dep_signals: number, dep_signals: Pointer, completion_signal: bigint | number, engine_id: number, force_copy_on_sdma: boolean): number;
  hsa_amd_memory_copy_engine_status(dst_agent: bigint | number, src_agent: bigint | number, engine_ids_mask: Pointer): number;
  hsa_amd_agent_memory_pool_get_info(agent: bigint | number, memory_pool: bigint | number, attribute: number, value: Pointer): number;
  hsa_amd_agents_allow_access(num_agents: number, agents: Pointer, flags: Pointer, ptr: Pointer): number;
  hsa_amd_memory_lock(host_ptr: Pointer, size: bigint | number, agents: Pointer, num_agent: number, agent_ptr: Pointer): number;
  hsa_amd_memory_lock_to_pool(host_ptr: Pointer, size: bigint | number, agents: Pointer, num_agent: number, pool: bigint | number, flags: number, agent_ptr: Pointer): number;
  hsa_amd_memory_unlock(host_ptr: Pointer): number;
  hsa_amd_memory_fill(ptr: Pointer, value: number, count: bigint | number): number;
  hsa_amd_pointer_info(ptr: Pointer, info: Pointer, alloc: Pointer, num_agents_accessible: Pointer, accessible: Pointer): number;
  hsa_amd_pointer_info_set_userdata(ptr: Pointer, userdata: Pointer): number;
  hsa_amd_register_system_event_handler(callback: Pointer, data: Pointer): number;
  hsa_amd_queue_set_priority(queue: Pointer, priority: number): number;
  hsa_amd_queue_get_info(queue: Pointer, attribute: number, value: Pointer): number;
}

/** The exported symbol, the result type and the parameter types. */
export const signatures = {
  hsa_status_string: ["hsa_status_string", "int32_t", ["int32_t", "void *"]],
  hsa_init: ["hsa_init", "int32_t", []],
  hsa_shut_down: ["hsa_shut_down", "int32_t", []],
  hsa_system_get_info: ["hsa_system_get_info", "int32_t", ["int32_t", "void *"]],
  hsa_agent_get_info: ["hsa_agent_get_info", "int32_t", ["uint64_t", "int32_t", "void *"]],
  hsa_iterate_agents: ["hsa_iterate_agents", "int32_t", ["void *", "void *"]],
  hsa_signal_create: ["hsa_signal_create", "int32_t", ["int64_t", "uint32_t", "void *", "void *"]],
  hsa_signal_destroy: ["hsa_signal_destroy", "int32_t", ["uint64_t"]],
  hsa_signal_load_scacquire: ["hsa_signal_load_scacquire", "int64_t", ["uint64_t"]],
  hsa_signal_load_relaxed: ["hsa_signal_load_relaxed", "int64_t", ["uint64_t"]],
  hsa_signal_store_relaxed: ["hsa_signal_store_relaxed", "void", ["uint64_t", "int64_t"]],
  hsa_signal_store_screlease: ["hsa_signal_store_screlease", "void", ["uint64_t", "int64_t"]],
  hsa_signal_exchange_scacq_screl: ["hsa_signal_exchange_scacq_screl", "int64_t", ["uint64_t", "int64_t"]],
  hsa_signal_exchange_scacquire: ["hsa_signal_exchange_scacquire", "int64_t", ["uint64_t", "int64_t"]],
  hsa_signal_exchange_relaxed: ["hsa_signal_exchange_relaxed", "int64_t", ["uint64_t", "int64_t"]],
  hsa_signal_exchange_screlease: ["hsa_signal_exchange_screlease", "int64_t", ["uint64_t", "int64_t"]],
  hsa_signal_cas_scacq_screl: ["hsa_signal_cas_scacq_screl", "int64_t", ["uint64_t", "int64_t", "int64_t"]],
  hsa_signal_cas_scacquire: ["hsa_signal_cas_scacquire", "int64_t", ["uint64_t", "int64_t", "int64_t"]],
  hsa_signal_cas_relaxed: ["hsa_signal_cas_relaxed", "int64_t", ["uint64_t", "int64_t", "int64_t"]],
  hsa_signal_cas_screlease: ["hsa_signal_cas_screlease", "int64_t", ["uint64_t", "int64_t", "int64_t"]],
  hsa_signal_add_scacq_screl: ["hsa_signal_add_scacq_screl", "void", ["uint64_t", "int64_t"]],
  hsa_signal_add_scacquire: ["hsa_signal_add_scacquire", "void", ["uint64_t", "int64_t"]],
  hsa_signal_add_relaxed: ["hsa_signal_add_relaxed", "void", ["uint64_t", "int64_t"]],
  hsa_signal_add_screlease: ["hsa_signal_add_screlease", "void", ["uint64_t", "int64_t"]],
  hsa_signal_subtract_scacq_screl: ["hsa_signal_subtract_scacq_screl", "void", ["uint64_t", "int64_t"]],
  hsa_signal_subtract_scacquire: ["hsa_signal_subtract_scacquire", "void", ["uint64_t", "int64_t"]],
  hsa_signal_subtract_relaxed: ["hsa_signal_subtract_relaxed", "void", ["uint64_t", "int64_t"]],
  hsa_signal_subtract_screlease: ["hsa_signal_subtract_screlease", "void", ["uint64_t", "int64_t"]],
  hsa_signal_wait_scacquire: ["hsa_signal_wait_scacquire", "int64_t", ["uint64_t", "int32_t", "int64_t", "uint64_t", "int32_t"]],
  hsa_signal_wait_relaxed: ["hsa_signal_wait_relaxed", "int64_t", ["uint64_t", "int32_t", "int64_t", "uint64_t", "int32_t"]],
  hsa_queue_create: ["hsa_queue_create", "int32_t", ["uint64_t", "uint32_t", "uint32_t", "void *", "void *", "uint32_t", "uint32_t", "void *"]],
  hsa_queue_destroy: ["hsa_queue_destroy", "int32_t", ["void *"]],
  hsa_queue_inactivate: ["hsa_queue_inactivate", "int32_t", ["void *"]],
  hsa_queue_load_read_index_scacquire: ["hsa_queue_load_read_index_scacquire", "uint64_t", ["void *"]],
  hsa_queue_load_read_index_relaxed: ["hsa_queue_load_read_index_relaxed", "uint64_t", ["void *"]],
  hsa_queue_load_write_index_scacquire: ["hsa_queue_load_write_index_scacquire", "uint64_t", ["void *"]],
  hsa_queue_load_write_index_relaxed: ["hsa_queue_load_write_index_relaxed", "uint64_t", ["void *"]],
  hsa_queue_store_write_index_relaxed: ["hsa_queue_store_write_index_relaxed", "void", ["void *", "uint64_t"]],
  hsa_queue_store_write_index_screlease: ["hsa_queue_store_write_index_screlease", "void", ["void *", "uint64_t"]],
  hsa_queue_cas_write_index_scacq_screl: ["hsa_queue_cas_write_index_scacq_screl", "uint64_t", ["void *", "uint64_t", "uint64_t"]],
  hsa_queue_cas_write_index_scacquire: ["hsa_queue_cas_write_index_scacquire", "uint64_t", ["void *", "uint64_t", "uint64_t"]],
  hsa_queue_cas_write_index_relaxed: ["hsa_queue_cas_write_index_relaxed", "uint64_t", ["void *", "uint64_t", "uint64_t"]],
  hsa_queue_cas_write_index_screlease: ["hsa_queue_cas_write_index_screlease", "uint64_t", ["void *", "uint64_t", "uint64_t"]],
  hsa_queue_add_write_index_scacq_screl: ["hsa_queue_add_write_index_scacq_screl", "uint64_t", ["void *", "uint64_t"]],
  hsa_queue_add_write_index_scacquire: ["hsa_queue_add_write_index_scacquire", "uint64_t", ["void *", "uint64_t"]],
  hsa_queue_add_write_index_relaxed: ["hsa_queue_add_write_index_relaxed", "uint64_t", ["void *", "uint64_t"]],
  hsa_queue_add_write_index_screlease: ["hsa_queue_add_write_index_screlease", "uint64_t", ["void *", "uint64_t"]],
  hsa_queue_store_read_index_relaxed: ["hsa_queue_store_read_index_relaxed", "void", ["void *", "uint64_t"]],
  hsa_queue_store_read_index_screlease: ["hsa_queue_store_read_index_screlease", "void", ["void *", "uint64_t"]],
  hsa_memory_copy: ["hsa_memory_copy", "int32_t", ["void *", "void *", "uint64_t"]],
  hsa_isa_from_name: ["hsa_isa_from_name", "int32_t", ["const char *", "void *"]],
  hsa_agent_iterate_isas: ["hsa_agent_iterate_isas", "int32_t", ["uint64_t", "void *", "void *"]],
  hsa_isa_get_info_alt: ["hsa_isa_get_info_alt", "int32_t", ["uint64_t", "int32_t", "void *"]],
  hsa_code_object_reader_create_from_file: ["hsa_code_object_reader_create_from_file", "int32_t", ["int32_t", "void *"]],
  hsa_code_object_reader_create_from_memory: ["hsa_code_object_reader_create_from_memory", "int32_t", ["void *", "uint64_t", "void *"]],
  hsa_code_object_reader_destroy: ["hsa_code_object_reader_destroy", "int32_t", ["uint64_t"]],
  hsa_executable_create_alt: ["hsa_executable_create_alt", "int32_t", ["int32_t", "int32_t", "const char *", "void *"]],
  hsa_executable_destroy: ["hsa_executable_destroy", "int32_t", ["uint64_t"]],
  hsa_executable_load_agent_code_object: ["hsa_executable_load_agent_code_object", "int32_t", ["uint64_t", "uint64_t", "uint64_t", "const char *", "void *"]],
  hsa_executable_freeze: ["hsa_executable_freeze", "int32_t", ["uint64_t", "const char *"]],
  hsa_executable_get_info: ["hsa_executable_get_info", "int32_t", ["uint64_t", "int32_t", "void *"]],
  hsa_executable_agent_global_variable_define: ["hsa_executable_agent_global_variable_define", "int32_t", ["uint64_t", "uint64_t", "const char *", "void *"]],
  hsa_executable_validate_alt: ["hsa_executable_validate_alt", "int32_t", ["uint64_t", "const char *", "void *"]],
  hsa_executable_get_symbol_by_name: ["hsa_executable_get_symbol_by_name", "int32_t", ["uint64_t", "const char *", "void *", "void *"]],
  hsa_executable_symbol_get_info: ["hsa_executable_symbol_get_info", "int32_t", ["uint64_t", "int32_t", "void *"]],
  hsa_executable_iterate_agent_symbols: ["hsa_executable_iterate_agent_symbols", "int32_t", ["uint64_t", "uint64_t", "void *", "void *"]],
  hsa_amd_profiling_set_profiler_enabled: ["hsa_amd_profiling_set_profiler_enabled", "int32_t", ["void *", "int32_t"]],
  hsa_amd_profiling_async_copy_enable: ["hsa_amd_profiling_async_copy_enable", "int32_t", ["bool"]],
  hsa_amd_profiling_get_dispatch_time: ["hsa_amd_profiling_get_dispatch_time", "int32_t", ["uint64_t", "uint64_t", "void *"]],
  hsa_amd_profiling_get_async_copy_time: ["hsa_amd_profiling_get_async_copy_time", "int32_t", ["uint64_t", "void *"]],
  hsa_amd_profiling_convert_tick_to_system_domain: ["hsa_amd_profiling_convert_tick_to_system_domain", "int32_t", ["uint64_t", "uint64_t", "void *"]],
  hsa_amd_signal_create: ["hsa_amd_signal_create", "int32_t", ["int64_t", "uint32_t", "void *", "uint64_t", "void *"]],
  hsa_amd_signal_wait_any: ["hsa_amd_signal_wait_any", "uint32_t", ["uint32_t", "void *", "void *", "void *", "uint64_t", "int32_t", "void *"]],
  hsa_amd_queue_cu_set_mask: ["hsa_amd_queue_cu_set_mask", "int32_t", ["void *", "uint32_t", "void *"]],
  hsa_amd_queue_cu_get_mask: ["hsa_amd_queue_cu_get_mask", "int32_t", ["void *", "uint32_t", "void *"]],
  hsa_amd_memory_pool_get_info: ["hsa_amd_memory_pool_get_info", "int32_t", ["uint64_t", "int32_t", "void *"]],
  hsa_amd_agent_iterate_memory_pools: ["hsa_amd_agent_iterate_memory_pools", "int32_t", ["uint64_t", "void *", "void *"]],
  hsa_amd_memory_pool_allocate: ["hsa_amd_memory_pool_allocate", "int32_t", ["uint64_t", "uint64_t", "uint32_t", "void *"]],
  hsa_amd_memory_pool_free: ["hsa_amd_memory_pool_free", "int32_t", ["void *"]],
  hsa_amd_memory_async_copy: ["hsa_amd_memory_async_copy", "int32_t", ["void *", "uint64_t", "void *", "uint64_t", "uint64_t", "uint32_t", "void *", "uint64_t"]],
  hsa_amd_memory_async_copy_on_engine: ["hsa_amd_memory_async_copy_on_engine", "int32_t", ["void *", "uint64_t", "void *", "uint64_t", "uint64_t", "uint32_t", "void *", "uint64_t", "int32_t", "bool"]],
  hsa_amd_memory_copy_engine_status: ["hsa_amd_memory_copy_engine_status", "int32_t", ["uint64_t", "uint64_t", "void *"]],
  hsa_amd_agent_memory_pool_get_info: ["hsa_amd_agent_memory_pool_get_info", "int32_t", ["uint64_t", "uint64_t", "int32_t", "void *"]],
  hsa_amd_agents_allow_access: ["hsa_amd_agents_allow_access", "int32_t", ["uint32_t", "void *", "void *", "void *"]],
  hsa_amd_memory_lock: ["hsa_amd_memory_lock", "int32_t", ["void *", "uint64_t", "void *", "int32_t", "void *"]],
  hsa_amd_memory_lock_to_pool: ["hsa_amd_memory_lock_to_pool", "int32_t", ["void *", "uint64_t", "void *", "int32_t", "uint64_t", "uint32_t", "void *"]],
  hsa_amd_memory_unlock: ["hsa_amd_memory_unlock", "int32_t", ["void *"]],
  hsa_amd_memory_fill: ["hsa_amd_memory_fill", "int32_t", ["void *", "uint32_t", "uint64_t"]],
  hsa_amd_pointer_info: ["hsa_amd_pointer_info", "int32_t", ["void *", "void *", "void *", "void *", "void *"]],
  hsa_amd_pointer_info_set_userdata: ["hsa_amd_pointer_info_set_userdata", "int32_t", ["void *", "void *"]],
  hsa_amd_register_system_event_handler: ["hsa_amd_register_system_event_handler", "int32_t", ["void *", "void *"]],
  hsa_amd_queue_set_priority: ["hsa_amd_queue_set_priority", "int32_t", ["void *", "int32_t"]],
  hsa_amd_queue_get_info: ["hsa_amd_queue_get_info", "int32_t", ["void *", "int32_t", "void *"]],
} as const;
