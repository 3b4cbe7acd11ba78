import { unallocatedMemory } from "./driver.ts";
import * as c from "./generated/constants.ts";
import type { Library } from "./library.ts";
import { collect, queryBigInt, queryNumber, queryText } from "./native.ts";
import { MemoryPool } from "./pool.ts";

export type AgentType = "cpu" | "gpu" | "other";

const NAME_CAPACITY = 64;

/** A CPU or a GPU. It is valid while the runtime is open. */
export class Agent {
  readonly library: Library;
  readonly handle: bigint;

  /** Lists every agent, once something in the process has opened the runtime. */
  static all(library: Library): Agent[] {
    const handles = collect((visit) => library.checked.hsa_iterate_agents(visit, null));
    return handles.map((handle) => new Agent(library, handle));
  }

  constructor(library: Library, handle: bigint) {
    this.library = library;
    this.handle = handle;
  }

  /** Whether it is a CPU, a GPU or something else. */
  get type(): AgentType {
    const type = this.number(c.HSA_AGENT_INFO_DEVICE);
    if (type === c.HSA_DEVICE_TYPE_CPU) return "cpu";
    return type === c.HSA_DEVICE_TYPE_GPU ? "gpu" : "other";
  }

  /** A GPU's name is its processor, such as `gfx1030`. */
  get name(): string {
    return queryText(NAME_CAPACITY, (out) => this.query(c.HSA_AGENT_INFO_NAME, out));
  }

  /** The name under which it is sold. */
  get productName(): string {
    return queryText(NAME_CAPACITY, (out) => this.query(c.HSA_AMD_AGENT_INFO_PRODUCT_NAME, out));
  }

  /** The instruction sets that it runs, its own first, such as `amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-`. */
  get isas(): string[] {
    const hsa = this.library.checked;
    return collect((visit) => hsa.hsa_agent_iterate_isas(this.handle, visit, null)).map((isa) => {
      const length = queryNumber((out) => hsa.hsa_isa_get_info_alt(isa, c.HSA_ISA_INFO_NAME_LENGTH, out));
      return queryText(length, (out) => hsa.hsa_isa_get_info_alt(isa, c.HSA_ISA_INFO_NAME, out));
    });
  }

  /** The memory pools that it owns. */
  get pools(): MemoryPool[] {
    const hsa = this.library.checked;
    const handles = collect((visit) => hsa.hsa_amd_agent_iterate_memory_pools(this.handle, visit, null));
    return handles.map((handle) => new MemoryPool(this.library, handle, this.type === "gpu"));
  }

  /** Whether this agent can touch memory from `pool`: always, never, or after `allowAccess`. */
  accessTo(pool: MemoryPool): "always" | "never" | "on request" {
    const attribute = c.HSA_AMD_AGENT_MEMORY_POOL_INFO_ACCESS;
    const access = queryNumber((out) =>
      this.library.checked.hsa_amd_agent_memory_pool_get_info(this.handle, pool.handle, attribute, out),
    );
    if (access === c.HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED) return "never";
    return access === c.HSA_AMD_MEMORY_POOL_ACCESS_ALLOWED_BY_DEFAULT ? "always" : "on request";
  }

  /**
   * The bytes that a GPU's pools could still give, if the runtime tells. This counts the runtime's own caches, which
   * it empties only after the driver has refused an allocation.
   */
  get availableMemory(): number | undefined {
    return this.numberIfKnown(c.HSA_AMD_AGENT_INFO_MEMORY_AVAIL);
  }

  /** The part of `availableMemory` that the driver would give at the first try, if it tells. */
  get unallocatedMemory(): number | undefined {
    const gpuId = this.numberIfKnown(c.HSA_AMD_AGENT_INFO_DRIVER_UID);
    return gpuId === undefined ? undefined : unallocatedMemory(gpuId);
  }

  /** Reads an attribute of up to 64 bits that an old runtime or driver may lack. */
  numberIfKnown(attribute: number): number | undefined {
    const out = new BigUint64Array(1);
    const status = this.library.raw.hsa_agent_get_info(this.handle, attribute, out);
    return status === c.HSA_STATUS_SUCCESS ? Number(out[0]) : undefined;
  }

  /** Reads an attribute of up to 64 bits. */
  number(attribute: number): number {
    return Number(queryBigInt((out) => this.query(attribute, out)));
  }

  /** Reads any attribute. `out` must have room for it. */
  query<Out extends ArrayBufferView>(attribute: number, out: Out): Out {
    this.library.checked.hsa_agent_get_info(this.handle, attribute, out);
    return out;
  }
}
