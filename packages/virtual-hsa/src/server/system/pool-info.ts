/** Questions about memory pools, and about regions, which are the same things under HSA's older functions. */

import * as hsa from "../../generated/constants.ts";
import { hsa_amd_memory_pool_link_info_t } from "../../generated/layouts.ts";
import type { Handlers } from "../link/calls.ts";
import { type Attributes, bool, handlesOf, lookUp, struct, u32, u64 } from "../link/values.ts";
import { type Agent, PAGE, POOL_BYTES, type Pool, type Topology } from "./topology.ts";

const PCIE_LINK = struct(hsa_amd_memory_pool_link_info_t, {
  atomic_support_32bit: bool(true),
  atomic_support_64bit: bool(true),
  coherent_support: bool(true),
  link_type: u32(hsa.HSA_AMD_LINK_INFO_TYPE_PCIE),
  numa_distance: u32(20),
});

/** These have the same numbers for pools and for regions. */
function sharedAttributes({ isLds, flags }: Pool, { ldsBytes }: Topology): Attributes {
  return {
    [hsa.HSA_AMD_MEMORY_POOL_INFO_SEGMENT]: u32(
      isLds ? hsa.HSA_AMD_SEGMENT_GROUP : hsa.HSA_AMD_SEGMENT_GLOBAL,
    ),
    [hsa.HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS]: u32(flags),
    [hsa.HSA_AMD_MEMORY_POOL_INFO_SIZE]: u64(isLds ? ldsBytes : POOL_BYTES),
    [hsa.HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALLOWED]: bool(!isLds),
    [hsa.HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_GRANULE]: u64(isLds ? 0 : PAGE),
    [hsa.HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALIGNMENT]: u64(isLds ? 0 : PAGE),
  };
}

function poolAttributes(pool: Pool, topology: Topology): Attributes {
  const { isLds, owner } = pool;
  const location = owner.isGpu ? hsa.HSA_AMD_MEMORY_POOL_LOCATION_GPU : hsa.HSA_AMD_MEMORY_POOL_LOCATION_CPU;
  return {
    ...sharedAttributes(pool, topology),
    [hsa.HSA_AMD_MEMORY_POOL_INFO_ACCESSIBLE_BY_ALL]: bool(!owner.isGpu),
    [hsa.HSA_AMD_MEMORY_POOL_INFO_ALLOC_MAX_SIZE]: u64(isLds ? 0 : POOL_BYTES),
    [hsa.HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_REC_GRANULE]: u64(isLds ? 0 : PAGE),
    ...(isLds ? {} : { [hsa.HSA_AMD_MEMORY_POOL_INFO_LOCATION]: u32(location) }),
  };
}

function regionAttributes(pool: Pool, topology: Topology): Attributes {
  return {
    ...sharedAttributes(pool, topology),
    [hsa.HSA_REGION_INFO_ALLOC_MAX_SIZE]: u64(pool.isLds ? 0 : POOL_BYTES),
    [hsa.HSA_AMD_REGION_INFO_HOST_ACCESSIBLE]: bool(pool.isHostAccessible),
    [hsa.HSA_AMD_REGION_INFO_BASE]: u64(0),
    [hsa.HSA_AMD_REGION_INFO_BUS_WIDTH]: u32(64),
    [hsa.HSA_AMD_REGION_INFO_MAX_CLOCK_FREQUENCY]: u32(1000),
  };
}

/** Whether the agent can be given access to the pool's blocks. */
export function canReach(agent: Agent, { owner, isLds, isHostAccessible }: Pool): boolean {
  return agent === owner || (agent.isGpu ? !isLds : isHostAccessible);
}

function accessAttributes(agent: Agent, pool: Pool): Attributes {
  const isOwner = agent === pool.owner;
  const isLinked = !isOwner && canReach(agent, pool);
  const othersAccess = isLinked
    ? hsa.HSA_AMD_MEMORY_POOL_ACCESS_DISALLOWED_BY_DEFAULT
    : hsa.HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED;
  return {
    [hsa.HSA_AMD_AGENT_MEMORY_POOL_INFO_ACCESS]: u32(
      isOwner ? hsa.HSA_AMD_MEMORY_POOL_ACCESS_ALLOWED_BY_DEFAULT : othersAccess,
    ),
    [hsa.HSA_AMD_AGENT_MEMORY_POOL_INFO_NUM_LINK_HOPS]: u32(Number(isLinked)),
    // The caller has made room for one structure for each hop.
    [hsa.HSA_AMD_AGENT_MEMORY_POOL_INFO_LINK_INFO]: isLinked ? PCIE_LINK : new Uint8Array(0),
  };
}

export function poolHandlers(topology: Topology): Handlers {
  const { agents, pools, host } = topology;
  return {
    hsa_amd_agent_iterate_memory_pools: ({ args: [agent] }) => handlesOf(topology.poolsOf(agents.get(agent))),

    // A GPU's regions include the host's.
    hsa_agent_iterate_regions: ({ args: [agent] }) =>
      handlesOf([...new Set([agents.get(agent), host])].flatMap((owner) => topology.poolsOf(owner))),

    hsa_amd_memory_pool_get_info: ({ args: [pool, attribute] }) =>
      lookUp(poolAttributes(pools.get(pool), topology), attribute),

    hsa_region_get_info: ({ args: [region, attribute] }) =>
      lookUp(regionAttributes(pools.get(region, hsa.HSA_STATUS_ERROR_INVALID_REGION), topology), attribute),

    hsa_amd_agent_memory_pool_get_info: ({ args: [agent, pool, attribute] }) =>
      lookUp(accessAttributes(agents.get(agent), pools.get(pool)), attribute),

    hsa_amd_memory_pool_can_migrate({ args: [from, to] }) {
      pools.get(from);
      pools.get(to);
      return bool(false);
    },
  };
}
