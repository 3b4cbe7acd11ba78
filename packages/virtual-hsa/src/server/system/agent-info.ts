/** Questions about agents. */

import { CLOCK_FREQUENCY, LIMITS } from "@gpu/emulator";
import * as hsa from "../../generated/constants.ts";
import { demand, type Handlers } from "../link/calls.ts";
import { Handles } from "../link/handles.ts";
import { type Attributes, bool, handlesOf, lookUp, text, u16, u32, u64 } from "../link/values.ts";
import { extensionMask, GPU_EXTENSIONS, SYSTEM_CLOCK_FREQUENCY } from "./system-info.ts";
import { type Agent, COMPUTE_UNITS, QueueSize, type Topology, WAVES_PER_COMPUTE_UNIT } from "./topology.ts";

const NAME_BYTES = 64;
export const MAX_GRID = 2 ** 32 - 1;
/** The emulator has no caches. These are the sizes of a small GPU's, by level. */
const CACHE_BYTES = [2 ** 14, 2 ** 22];
/** `clock64` in a kernel counts at the same rate as the wall clock. */
const CLOCK_MEGAHERTZ = CLOCK_FREQUENCY / 1e6;

const IMAGE_LIMITS: Attributes = {
  [hsa.HSA_EXT_AGENT_INFO_IMAGE_1D_MAX_ELEMENTS]: u32(16384),
  [hsa.HSA_EXT_AGENT_INFO_IMAGE_1DA_MAX_ELEMENTS]: u32(16384),
  [hsa.HSA_EXT_AGENT_INFO_IMAGE_1DB_MAX_ELEMENTS]: u32(2 ** 32 - 1),
  [hsa.HSA_EXT_AGENT_INFO_IMAGE_2D_MAX_ELEMENTS]: u32(16384, 16384),
  [hsa.HSA_EXT_AGENT_INFO_IMAGE_2DA_MAX_ELEMENTS]: u32(16384, 16384),
  [hsa.HSA_EXT_AGENT_INFO_IMAGE_2DDEPTH_MAX_ELEMENTS]: u32(16384, 16384),
  [hsa.HSA_EXT_AGENT_INFO_IMAGE_2DADEPTH_MAX_ELEMENTS]: u32(16384, 16384),
  [hsa.HSA_EXT_AGENT_INFO_IMAGE_3D_MAX_ELEMENTS]: u32(16384, 16384, 8192),
  [hsa.HSA_EXT_AGENT_INFO_IMAGE_ARRAY_MAX_LAYERS]: u32(8192),
  [hsa.HSA_EXT_AGENT_INFO_MAX_IMAGE_RD_HANDLES]: u32(128),
  [hsa.HSA_EXT_AGENT_INFO_MAX_IMAGE_RORW_HANDLES]: u32(64),
  [hsa.HSA_EXT_AGENT_INFO_MAX_SAMPLER_HANDLERS]: u32(16),
};

/** The host answers the questions about dispatches too, with zeros. */
function dispatchAttributes({ isGpu }: Agent, { waveSize }: Topology, isa: number): Attributes {
  const threads = LIMITS.threadsPerBlock;
  const attributes: Attributes = {
    [hsa.HSA_AGENT_INFO_FEATURE]: u32(hsa.HSA_AGENT_FEATURE_KERNEL_DISPATCH),
    [hsa.HSA_AGENT_INFO_FAST_F16_OPERATION]: bool(true),
    [hsa.HSA_AGENT_INFO_WAVEFRONT_SIZE]: u32(waveSize),
    [hsa.HSA_AGENT_INFO_WORKGROUP_MAX_DIM]: u16(threads, threads, threads),
    [hsa.HSA_AGENT_INFO_WORKGROUP_MAX_SIZE]: u32(threads),
    [hsa.HSA_AGENT_INFO_GRID_MAX_DIM]: u32(MAX_GRID, MAX_GRID, MAX_GRID),
    [hsa.HSA_AGENT_INFO_GRID_MAX_SIZE]: u32(MAX_GRID),
    [hsa.HSA_AGENT_INFO_FBARRIER_MAX_SIZE]: u32(32),
    [hsa.HSA_AGENT_INFO_QUEUES_MAX]: u32(128),
    [hsa.HSA_AGENT_INFO_QUEUE_MIN_SIZE]: u32(QueueSize.least),
    [hsa.HSA_AGENT_INFO_QUEUE_MAX_SIZE]: u32(QueueSize.most),
    [hsa.HSA_AGENT_INFO_CACHE_SIZE]: u32(...CACHE_BYTES, 0, 0),
    [hsa.HSA_AGENT_INFO_ISA]: u64(isa),
    [hsa.HSA_AGENT_INFO_EXTENSIONS]: extensionMask(GPU_EXTENSIONS),
    [hsa.HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU]: u32(WAVES_PER_COMPUTE_UNIT),
    [hsa.HSA_AMD_AGENT_INFO_NUM_SIMDS_PER_CU]: u32(waveSize === 32 ? 2 : 4),
    [hsa.HSA_AMD_AGENT_INFO_NUM_SHADER_ENGINES]: u32(1),
    [hsa.HSA_AMD_AGENT_INFO_NUM_SHADER_ARRAYS_PER_SE]: u32(1),
    [hsa.HSA_AMD_AGENT_INFO_NUM_SDMA_ENG]: u32(2),
    [hsa.HSA_AMD_AGENT_INFO_NUM_XCC]: u32(1),
    ...IMAGE_LIMITS,
  };
  if (isGpu) return attributes;
  return Object.fromEntries(
    Object.entries(attributes).map(([key, value]) => [key, new Uint8Array(value.length)]),
  );
}

function commonAttributes({ isGpu, node }: Agent, { processor, host }: Topology): Attributes {
  // ROCr leaves the last byte of two of a GPU's names alone.
  const nameBytes = isGpu ? NAME_BYTES - 1 : NAME_BYTES;
  return {
    [hsa.HSA_AGENT_INFO_NAME]: text(isGpu ? processor : "CPU", nameBytes),
    [hsa.HSA_AGENT_INFO_VENDOR_NAME]: text(isGpu ? "AMD" : "CPU", nameBytes),
    [hsa.HSA_AMD_AGENT_INFO_PRODUCT_NAME]: text(isGpu ? "AMDGPU emulator" : "CPU", NAME_BYTES),
    [hsa.HSA_AMD_AGENT_INFO_UUID]: text(isGpu ? `GPU-${node.toString(16).padStart(16, "0")}\0` : "CPU-XX\0"),
    [hsa.HSA_AGENT_INFO_DEVICE]: u32(isGpu ? hsa.HSA_DEVICE_TYPE_GPU : hsa.HSA_DEVICE_TYPE_CPU),
    [hsa.HSA_AGENT_INFO_PROFILE]: u32(isGpu ? hsa.HSA_PROFILE_BASE : hsa.HSA_PROFILE_FULL),
    [hsa.HSA_AGENT_INFO_MACHINE_MODEL]: u32(hsa.HSA_MACHINE_MODEL_LARGE),
    [hsa.HSA_AGENT_INFO_DEFAULT_FLOAT_ROUNDING_MODE]: u32(hsa.HSA_DEFAULT_FLOAT_ROUNDING_MODE_NEAR),
    [hsa.HSA_AGENT_INFO_BASE_PROFILE_DEFAULT_FLOAT_ROUNDING_MODES]: u32(
      hsa.HSA_DEFAULT_FLOAT_ROUNDING_MODE_NEAR,
    ),
    [hsa.HSA_AGENT_INFO_QUEUE_TYPE]: u32(hsa.HSA_QUEUE_TYPE_MULTI),
    [hsa.HSA_AGENT_INFO_NODE]: u32(node),
    [hsa.HSA_AGENT_INFO_VERSION_MAJOR]: u16(1),
    [hsa.HSA_AGENT_INFO_VERSION_MINOR]: u16(1),
    [hsa.HSA_AMD_AGENT_INFO_DRIVER_NODE_ID]: u32(node),
    [hsa.HSA_AMD_AGENT_INFO_CHIP_ID]: u32(0),
    [hsa.HSA_AMD_AGENT_INFO_CACHELINE_SIZE]: u32(64),
    [hsa.HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT]: u32(COMPUTE_UNITS),
    [hsa.HSA_AMD_AGENT_INFO_MAX_CLOCK_FREQUENCY]: u32(CLOCK_MEGAHERTZ),
    [hsa.HSA_AMD_AGENT_INFO_TIMESTAMP_FREQUENCY]: u64(isGpu ? CLOCK_FREQUENCY : SYSTEM_CLOCK_FREQUENCY),
    [hsa.HSA_AMD_AGENT_INFO_MAX_ADDRESS_WATCH_POINTS]: u32(0),
    // Each GPU is on a PCI bus of its own.
    [hsa.HSA_AMD_AGENT_INFO_BDFID]: u32(node << 8),
    [hsa.HSA_AMD_AGENT_INFO_HDP_FLUSH]: u64(0, 0),
    [hsa.HSA_AMD_AGENT_INFO_DOMAIN]: u32(0),
    [hsa.HSA_AMD_AGENT_INFO_ASIC_REVISION]: u32(0),
    [hsa.HSA_AMD_AGENT_INFO_ASIC_FAMILY_ID]: u32(0),
    [hsa.HSA_AMD_AGENT_INFO_UCODE_VERSION]: u32(0),
    [hsa.HSA_AMD_AGENT_INFO_SDMA_UCODE_VERSION]: u32(0),
    [hsa.HSA_AMD_AGENT_INFO_NUM_SDMA_XGMI_ENG]: u32(0),
    [hsa.HSA_AMD_AGENT_INFO_IOMMU_SUPPORT]: u32(0),
    [hsa.HSA_AMD_AGENT_INFO_DRIVER_UID]: u32(node),
    [hsa.HSA_AMD_AGENT_INFO_SVM_DIRECT_HOST_ACCESS]: bool(!isGpu),
    [hsa.HSA_AMD_AGENT_INFO_NEAREST_CPU]: u64(isGpu ? host.handle : 0),
    [hsa.HSA_AMD_AGENT_INFO_MEMORY_PROPERTIES]: new Uint8Array(8),
    [hsa.HSA_AMD_AGENT_INFO_AQL_EXTENSIONS]: new Uint8Array(8),
  };
}

/** The host refuses these. */
const GPU_ATTRIBUTES: Attributes = {
  [hsa.HSA_AMD_AGENT_INFO_MEMORY_WIDTH]: u32(64),
  [hsa.HSA_AMD_AGENT_INFO_MEMORY_MAX_FREQUENCY]: u32(1000),
  [hsa.HSA_AMD_AGENT_INFO_COOPERATIVE_QUEUES]: bool(true),
  [hsa.HSA_AMD_AGENT_INFO_COOPERATIVE_COMPUTE_UNIT_COUNT]: u32(COMPUTE_UNITS),
};

function cacheAttributes(processor: string, level: number, size: number): Attributes {
  const name = `${processor} L${level}`;
  return {
    [hsa.HSA_CACHE_INFO_NAME_LENGTH]: u32(name.length),
    [hsa.HSA_CACHE_INFO_NAME]: text(name, name.length + 1),
    [hsa.HSA_CACHE_INFO_LEVEL]: Uint8Array.of(level),
    [hsa.HSA_CACHE_INFO_SIZE]: u32(size),
  };
}

/** `isa` is the handle of the GPUs' instruction set. */
export function agentHandlers(topology: Topology, isa: number, availableBytes: () => number): Handlers {
  const { agents } = topology;
  const known = new Map<Agent, Attributes>();
  const attributesOf = (agent: Agent) => {
    const attributes = known.get(agent) ?? {
      ...commonAttributes(agent, topology),
      ...dispatchAttributes(agent, topology, isa),
      ...(agent.isGpu ? GPU_ATTRIBUTES : {}),
    };
    known.set(agent, attributes);
    return attributes;
  };
  const caches = new Handles<{ handle: number; attributes: Attributes }>(hsa.HSA_STATUS_ERROR_INVALID_CACHE);
  for (const [index, size] of CACHE_BYTES.entries())
    caches.add((handle) => ({ handle, attributes: cacheAttributes(topology.processor, index + 1, size) }));
  const coherency = new Map<Agent, number>();

  return {
    hsa_iterate_agents: () => handlesOf(agents.all),

    hsa_agent_get_info({ args: [handle, attribute] }) {
      const agent = agents.get(handle);
      if (agent.isGpu && attribute === hsa.HSA_AMD_AGENT_INFO_MEMORY_AVAIL) return u64(availableBytes());
      return lookUp(attributesOf(agent), attribute);
    },

    hsa_amd_image_get_info_max_dim({ args: [agent, attribute] }) {
      demand(attribute in IMAGE_LIMITS);
      return lookUp(attributesOf(agents.get(agent)), attribute);
    },

    hsa_agent_get_exception_policies({ args: [agent, profile] }) {
      agents.get(agent);
      demand(profile <= hsa.HSA_PROFILE_FULL);
      return u16(0);
    },

    hsa_agent_iterate_caches: ({ args: [agent] }) => handlesOf(agents.get(agent).isGpu ? caches.all : []),
    hsa_cache_get_info: ({ args: [cache, attribute] }) => lookUp(caches.get(cache).attributes, attribute),

    hsa_amd_profiling_convert_tick_to_system_domain({ args: [agent], exact: [, ticks] }) {
      topology.gpu(agent);
      return u64(ticks * BigInt(SYSTEM_CLOCK_FREQUENCY / CLOCK_FREQUENCY));
    },

    // The emulator's memory is always coherent, which serves for either setting.
    hsa_amd_coherency_get_type: ({ args: [agent] }) =>
      u32(coherency.get(topology.gpu(agent)) ?? hsa.HSA_AMD_COHERENCY_TYPE_COHERENT),
    hsa_amd_coherency_set_type({ args: [agent, type] }) {
      demand(type <= hsa.HSA_AMD_COHERENCY_TYPE_NONCOHERENT);
      coherency.set(topology.gpu(agent), type);
    },

    hsa_amd_profiling_get_dispatch_time: ({ args: [agent] }) => void topology.gpu(agent),

    // No scratch is kept between dispatches, so any limit on that is met.
    hsa_amd_agent_set_async_scratch_limit: ({ args: [agent] }) => void topology.gpu(agent),
  };
}
