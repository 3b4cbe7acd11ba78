/** Chooses the memory pool for each kind of allocation. */
import { type Agent, constants as c, type MemoryPool } from "@gpu/hsa-ffi";
import { LoaderError } from "../../errors.ts";

const KERNARG = c.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT;
const FINE = c.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED;
const COARSE = c.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED;

export interface Pools {
  readonly device: MemoryPool;
  readonly host: MemoryPool;
  readonly kernarg: MemoryPool;
  /** The agent that owns `host` and `kernarg`. */
  readonly cpu: Agent;
  /** The most LDS that one block can have. */
  readonly ldsSize: number;
}

/** The choice goes by flags alone: the number and order of an agent's pools differ from release to release. */
export function choosePools(agents: readonly Agent[], gpu: Agent): Pools {
  const device = findPool(gpu, COARSE);
  if (!device) throw new LoaderError("DRIVER_FAILURE", `${gpu.name} has no coarse-grained memory pool`);
  const ldsSize = gpu.pools.find((pool) => !pool.isGlobal)?.size ?? 0;

  // A NUMA node need not have memory.
  for (const cpu of agents.filter((agent) => agent.type === "cpu")) {
    const kernarg = findPool(cpu, KERNARG);
    // Kernarg memory is fine-grained too, but uncached.
    const host = findPool(cpu, FINE, KERNARG) ?? findPool(cpu, FINE);
    if (host && kernarg) return { device, host, kernarg, cpu, ldsSize };
  }
  throw new LoaderError("DRIVER_FAILURE", "the host has no fine-grained memory pool for kernel arguments");
}

function findPool(agent: Agent, required: number, excluded = 0): MemoryPool | undefined {
  return agent.pools.find((pool) => (pool.flags & (required | excluded)) === required && pool.canAllocate);
}
