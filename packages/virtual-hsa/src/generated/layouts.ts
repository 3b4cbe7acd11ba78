// Generated from the facts in ROCr's headers by `pnpm generate`. Do not edit.

export const amd_signal_t = {
  size: 64,
  offsets: {
    kind: 0,
    value: 8,
    legacy_hardware_doorbell_ptr: 8,
    hardware_doorbell_ptr: 8,
    event_mailbox_ptr: 16,
    event_id: 24,
    reserved1: 28,
    start_ts: 32,
    end_ts: 40,
    queue_ptr: 48,
    reserved2: 48,
    reserved3: 56,
  },
} as const;

export const amd_queue_t = {
  size: 256,
  offsets: {
    hsa_queue: 0,
    "hsa_queue.type": 0,
    "hsa_queue.features": 4,
    "hsa_queue.base_address": 8,
    "hsa_queue.doorbell_signal": 16,
    "hsa_queue.size": 24,
    "hsa_queue.reserved1": 28,
    "hsa_queue.id": 32,
    caps: 40,
    reserved1: 44,
    write_dispatch_id: 56,
    group_segment_aperture_base_hi: 64,
    private_segment_aperture_base_hi: 68,
    max_cu_id: 72,
    max_wave_id: 76,
    max_legacy_doorbell_dispatch_id_plus_1: 80,
    legacy_doorbell_lock: 88,
    reserved2: 92,
    read_dispatch_id: 128,
    read_dispatch_id_field_base_byte_offset: 136,
    compute_tmpring_size: 140,
    scratch_resource_descriptor: 144,
    scratch_backing_memory_location: 160,
    scratch_backing_memory_byte_size: 168,
    scratch_wave64_lane_byte_size: 176,
    queue_properties: 180,
    scratch_last_used_index: 184,
    queue_inactive_signal: 192,
    reserved4: 200,
    alt_scratch_last_used_index: 208,
    alt_scratch_backing_memory_location: 216,
    alt_scratch_backing_memory_byte_size: 224,
    alt_scratch_dispatch_limit_x: 232,
    alt_scratch_dispatch_limit_y: 236,
    alt_scratch_dispatch_limit_z: 240,
    alt_scratch_wave64_lane_byte_size: 244,
    alt_compute_tmpring_size: 248,
    reserved5: 252,
  },
} as const;

export const hsa_kernel_dispatch_packet_t = {
  size: 64,
  offsets: {
    header: 0,
    setup: 2,
    workgroup_size_x: 4,
    workgroup_size_y: 6,
    workgroup_size_z: 8,
    reserved0: 10,
    grid_size_x: 12,
    grid_size_y: 16,
    grid_size_z: 20,
    private_segment_size: 24,
    group_segment_size: 28,
    kernel_object: 32,
    kernarg_address: 40,
    reserved2: 48,
    completion_signal: 56,
  },
} as const;

export const hsa_barrier_and_packet_t = {
  size: 64,
  offsets: {
    header: 0,
    reserved0: 2,
    reserved1: 4,
    dep_signal: 8,
    reserved2: 48,
    completion_signal: 56,
  },
} as const;

export const hsa_amd_barrier_value_packet_t = {
  size: 64,
  offsets: {
    header: 0,
    "header.header": 0,
    "header.AmdFormat": 2,
    "header.reserved": 3,
    reserved0: 4,
    signal: 8,
    value: 16,
    mask: 24,
    cond: 32,
    reserved1: 36,
    reserved2: 40,
    reserved3: 48,
    completion_signal: 56,
  },
} as const;

export const hsa_amd_pointer_info_t = {
  size: 56,
  offsets: {
    size: 0,
    type: 4,
    agentBaseAddress: 8,
    hostBaseAddress: 16,
    sizeInBytes: 24,
    userData: 32,
    agentOwner: 40,
    global_flags: 48,
  },
} as const;

export const hsa_amd_memory_pool_link_info_t = {
  size: 28,
  offsets: {
    min_latency: 0,
    max_latency: 4,
    min_bandwidth: 8,
    max_bandwidth: 12,
    atomic_support_32bit: 16,
    atomic_support_64bit: 17,
    coherent_support: 18,
    link_type: 20,
    numa_distance: 24,
  },
} as const;

export const hsa_amd_event_t = {
  size: 32,
  offsets: {
    event_type: 0,
    memory_fault: 8,
    "memory_fault.agent": 8,
    "memory_fault.virtual_address": 16,
    "memory_fault.fault_reason_mask": 24,
    hw_exception: 8,
    "hw_exception.agent": 8,
    "hw_exception.reset_type": 16,
    "hw_exception.reset_cause": 20,
    memory_error: 8,
    "memory_error.agent": 8,
    "memory_error.virtual_address": 16,
    "memory_error.error_reason_mask": 24,
  },
} as const;
