/** The calls that allocate, lock and describe memory. */

import * as hsa from "../../generated/constants.ts";
import { hsa_amd_pointer_info_t } from "../../generated/layouts.ts";
import { type Call, demand, type Handlers, wordsOf } from "../link/calls.ts";
import { LOCKED_OFFSET } from "../link/protocol.ts";
import { handlesOf, struct, u32, u64 } from "../link/values.ts";
import { canReach } from "../system/pool-info.ts";
import { refuse } from "../system/refusals.ts";
import type { Pool, Topology } from "../system/topology.ts";
import type { Block, Blocks, Tracked } from "./blocks.ts";
import type { Locks } from "./locks.ts";

/** The library's `struct block`. */
const describe = ({ address, reach, pool }: Block) => u64(address, reach, Number(pool.isHostAccessible));

function pointerInfo(tracked: Tracked, type: number, agentAddress: number): Uint8Array {
  const { address, size, userData, pool, gpus } = tracked;
  const info = struct(hsa_amd_pointer_info_t, {
    type: u32(type),
    agentBaseAddress: u64(agentAddress),
    hostBaseAddress: u64(address),
    sizeInBytes: u64(size),
    userData: u64(userData),
    agentOwner: u64(pool.owner.handle),
    global_flags: u32(pool.flags),
  });
  return Buffer.concat([info, handlesOf(gpus)]);
}

export function memoryHandlers(topology: Topology, blocks: Blocks, locks: Locks): Handlers {
  const { agents, pools, host } = topology;
  const agentsIn = (input: Buffer) => wordsOf(input).map((handle) => agents.get(handle));

  function allocate(pool: Pool, size: number): Block {
    demand(size > 0);
    demand(!pool.isLds, hsa.HSA_STATUS_ERROR_INVALID_ALLOCATION);
    return blocks.allocate(pool, size, "allocation");
  }

  function allocationAt(address: number): Block {
    const block = blocks.containing(address);
    demand(
      block?.address === address && block.kind === "allocation",
      hsa.HSA_STATUS_ERROR_INVALID_ALLOCATION,
    );
    return block;
  }

  /** HIP 5 needs the GPU's address for locked memory to differ from the program's, as it does on most hardware. */
  function lock({ args: [address, size, isMapped, isWritable], input }: Call, pool: Pool): Uint8Array {
    const named = agentsIn(input);
    const block = blocks.containing(address);
    if (block && address + size <= block.address + block.reach) return u64(address);
    demand(isMapped && !block, hsa.HSA_STATUS_ERROR);
    const gpus = named.length > 0 ? named.filter(({ isGpu }) => isGpu) : topology.gpus;
    locks.add({ address, size, pool, gpus, userData: 0n }, isWritable === 1);
    return u64(address + LOCKED_OFFSET);
  }

  return {
    hsa_amd_memory_pool_allocate: ({ args: [pool, size] }) => describe(allocate(pools.get(pool), size)),

    hsa_memory_allocate({ args: [region, size] }) {
      const block = allocate(pools.get(region, hsa.HSA_STATUS_ERROR_INVALID_REGION), size);
      if (block.pool.owner === host) block.gpus = topology.gpus;
      return describe(block);
    },

    find_block: ({ args: [address] }) => describe(allocationAt(address)),
    hsa_memory_free: ({ args: [address] }) => blocks.free(allocationAt(address)),

    hsa_amd_register_deallocation_callback: ({ args: [address] }) =>
      demand(blocks.containing(address)?.kind === "allocation", hsa.HSA_STATUS_ERROR_INVALID_ALLOCATION),

    hsa_amd_agents_allow_access({ args: [address], input }) {
      const named = agentsIn(input);
      const block = blocks.containing(address);
      demand(block?.address === address, hsa.HSA_STATUS_ERROR_INVALID_ALLOCATION);
      demand(
        named.every((agent) => canReach(agent, block.pool)),
        hsa.HSA_STATUS_ERROR_INVALID_AGENT,
      );
      block.gpus = topology.gpus.filter((gpu) => gpu === block.pool.owner || named.includes(gpu));
    },

    hsa_memory_assign_agent({ args: [agent, access] }) {
      demand(access >= hsa.HSA_ACCESS_PERMISSION_RO && access <= hsa.HSA_ACCESS_PERMISSION_RW);
      agents.get(agent);
    },

    // With unified memory every agent reaches every page where it is, which meets any advice.
    hsa_amd_svm_attributes_set(call) {
      if (!topology.hasUnifiedMemory) refuse(call);
    },
    hsa_amd_svm_prefetch_async(call) {
      if (!topology.hasUnifiedMemory) refuse(call);
      agents.get(call.args[0]);
    },

    hsa_amd_memory_lock: (call) => lock(call, topology.finePool),

    hsa_amd_memory_lock_to_pool(call) {
      const pool = pools.get(call.args[4]);
      demand(pool.owner === host, hsa.HSA_STATUS_ERROR_INVALID_MEMORY_POOL);
      return lock(call, pool);
    },

    // ROCr does not mind an address that was never locked.
    hsa_amd_memory_unlock: ({ args: [address] }) => locks.remove(address),

    hsa_amd_pointer_info({ args: [address] }) {
      const block = blocks.containing(address);
      if (block) return pointerInfo(block, hsa.HSA_EXT_POINTER_TYPE_HSA, block.address);
      const locked = locks.containing(address);
      if (locked) return pointerInfo(locked, hsa.HSA_EXT_POINTER_TYPE_LOCKED, locked.address + LOCKED_OFFSET);
      return struct(hsa_amd_pointer_info_t, { type: u32(hsa.HSA_EXT_POINTER_TYPE_UNKNOWN) });
    },

    hsa_amd_pointer_info_set_userdata({ args: [address], exact: [, userData] }) {
      const tracked = blocks.containing(address) ?? locks.containing(address);
      demand(tracked);
      tracked.userData = userData;
    },
  };
}
