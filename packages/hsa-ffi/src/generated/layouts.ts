// Generated from the facts in hsa.h, hsa_ext_amd.h and amd_hsa_queue.h by `pnpm generate`. Do not edit.

export const hsa_queue_t = {
  size: 40,
  offsets: {
    type: 0,
    features: 4,
    base_address: 8,
    doorbell_signal: 16,
    size: 24,
    reserved1: 28,
    id: 32,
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

export const hsa_barrier_or_packet_t = {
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

export const hsa_amd_profiling_dispatch_time_t = {
  size: 16,
  offsets: {
    start: 0,
    end: 8,
  },
} as const;

export const hsa_amd_profiling_async_copy_time_t = {
  size: 16,
  offsets: {
    start: 0,
    end: 8,
  },
} as const;
