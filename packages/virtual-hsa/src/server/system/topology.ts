/** The agents that the runtime shows, and their memory pools. The GPUs are all views of one emulated machine. */

import { parseTargetId } from "@gpu/codeobject";
import { ldsBytesOf } from "@gpu/emulator";
import * as hsa from "../../generated/constants.ts";
import { demand } from "../link/calls.ts";
import { Handles } from "../link/handles.ts";

/** What the pools hand out in all. The rest of the emulator's 4 GiB is for its tables, code, waves and stacks. */
export const POOL_BYTES = 3.5 * 2 ** 30;
export const PAGE = 4096;
/** Clients size their grids by this, so more would only be slower. Some tests assume the 16 teams that 4 give. */
export const COMPUTE_UNITS = 4;
/** All of these waves can be resident at once, as a cooperative launch needs. */
export const WAVES_PER_COMPUTE_UNIT = 32;
export const QueueSize = { least: 64, most: 2 ** 17 } as const;

const KERNARG = hsa.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT;
const FINE = hsa.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED;
const COARSE = hsa.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED;
const EXTENDED = hsa.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_EXTENDED_SCOPE_FINE_GRAINED;

export interface Agent {
  readonly handle: number;
  /** The host is node 0, and the GPUs follow. */
  readonly node: number;
  readonly isGpu: boolean;
}

/** HSA's older functions call a pool a region. */
export interface Pool {
  readonly handle: number;
  readonly owner: Agent;
  /** The pool of a GPU's LDS has no flags, and nothing can be allocated from it. */
  readonly isLds: boolean;
  readonly flags: number;
  /** Whether the program's own code can touch its blocks. */
  readonly isHostAccessible: boolean;
}

export interface TopologyOptions {
  readonly target: string;
  readonly gpus: number;
  /** Whether the host can touch all of a GPU's memory, as it can where the card has a large BAR. */
  readonly hasLargeBar: boolean;
  /** Whether kernels can touch all of the program's memory. */
  readonly hasUnifiedMemory: boolean;
}

export class Topology {
  readonly agents = new Handles<Agent>(hsa.HSA_STATUS_ERROR_INVALID_AGENT);
  readonly pools = new Handles<Pool>(hsa.HSA_STATUS_ERROR_INVALID_MEMORY_POOL);
  readonly host: Agent;
  readonly target: string;
  readonly processor: string;
  readonly waveSize: 32 | 64;
  readonly ldsBytes: number;
  readonly hasUnifiedMemory: boolean;

  constructor({ target, gpus, hasLargeBar, hasUnifiedMemory }: TopologyOptions) {
    this.target = target;
    this.processor = parseTargetId(target)?.processor ?? target;
    this.waveSize = this.processor.startsWith("gfx9") ? 64 : 32;
    this.ldsBytes = ldsBytesOf(this.processor);
    this.hasUnifiedMemory = hasUnifiedMemory;

    this.host = this.agents.add((handle) => ({ handle, node: 0, isGpu: false }));
    for (const flags of [FINE, FINE | KERNARG, COARSE]) this.#addPool(this.host, flags, true);
    for (let node = 1; node <= gpus; node++) {
      const gpu = this.agents.add((handle) => ({ handle, node, isGpu: true }));
      this.#addPool(gpu, COARSE, hasLargeBar);
      this.#addPool(gpu, EXTENDED, true);
      this.#addPool(gpu, FINE, true);
      this.#addPool(gpu, 0, false);
    }
  }

  get gpus(): Agent[] {
    return this.agents.all.filter(({ isGpu }) => isGpu);
  }

  gpu(handle: number): Agent {
    const agent = this.agents.get(handle);
    demand(agent.isGpu, hsa.HSA_STATUS_ERROR_INVALID_AGENT);
    return agent;
  }

  poolsOf(agent: Agent): Pool[] {
    return this.pools.all.filter(({ owner }) => owner === agent);
  }

  /** Where a GPU's code lies. */
  coarsePoolOf(agent: Agent): Pool {
    return this.poolsOf(agent).find(({ flags }) => flags & COARSE) as Pool;
  }

  /** What the program's locked memory counts as. */
  get finePool(): Pool {
    return this.poolsOf(this.host).find(({ flags }) => flags === FINE) as Pool;
  }

  /** Where the runtime keeps its signals and queues. */
  get kernargPool(): Pool {
    return this.poolsOf(this.host).find(({ flags }) => flags & KERNARG) as Pool;
  }

  #addPool(owner: Agent, flags: number, isHostAccessible: boolean): void {
    this.pools.add((handle) => ({ handle, owner, isLds: flags === 0, flags, isHostAccessible }));
  }
}
