import type { Agent } from "./agent.ts";
import * as c from "./generated/constants.ts";
import { queryBigInt } from "./native.ts";
import { Owner } from "./owner.ts";

/** Where a loaded global variable is. */
export interface Variable {
  readonly address: bigint;
  readonly size: number;
}

/** What a dispatch packet needs to know of a loaded kernel. */
export interface KernelSymbol {
  /** What a dispatch packet names the kernel by. */
  readonly kernelObject: bigint;
  readonly kernargSize: number;
  readonly groupSegmentSize: number;
  readonly privateSegmentSize: number;
}

/** A code object, loaded on one agent and frozen. Disposing unloads it. */
export class Executable extends Owner {
  readonly handle: bigint;
  /** The runtime goes on reading the code object, so this is a copy that lives as long as the executable. */
  readonly bytes: Uint8Array;
  readonly #agent: Agent;

  constructor(agent: Agent, codeObject: Uint8Array) {
    const hsa = agent.library.checked;
    const bytes = new Uint8Array(codeObject);
    const profile = agent.number(c.HSA_AGENT_INFO_PROFILE);
    const reader = queryBigInt((out) =>
      hsa.hsa_code_object_reader_create_from_memory(bytes, bytes.length, out),
    );
    let handle = 0n;
    const release = () => {
      if (handle !== 0n) hsa.hsa_executable_destroy(handle);
      hsa.hsa_code_object_reader_destroy(reader);
    };
    try {
      const rounding = c.HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT;
      handle = queryBigInt((out) => hsa.hsa_executable_create_alt(profile, rounding, null, out));
      hsa.hsa_executable_load_agent_code_object(handle, agent.handle, reader, null, null);
      hsa.hsa_executable_freeze(handle, null);
    } catch (error) {
      release();
      throw error;
    }
    super(release);
    this.handle = handle;
    this.bytes = bytes;
    this.#agent = agent;
  }

  /** Finds a global variable by its symbol. */
  variable(name: string): Variable | undefined {
    const info = this.#symbol(name, c.HSA_SYMBOL_KIND_VARIABLE);
    return (
      info && {
        address: info(c.HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS),
        size: Number(info(c.HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE)),
      }
    );
  }

  /** `name` is that of the kernel's descriptor, such as `main.kd`. */
  kernel(name: string): KernelSymbol | undefined {
    const info = this.#symbol(name, c.HSA_SYMBOL_KIND_KERNEL);
    return (
      info && {
        kernelObject: info(c.HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT),
        kernargSize: Number(info(c.HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE)),
        groupSegmentSize: Number(info(c.HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE)),
        privateSegmentSize: Number(info(c.HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE)),
      }
    );
  }

  /** Returns a reader of the symbol's attributes, if there is such a symbol of this kind. */
  #symbol(name: string, kind: number): ((attribute: number) => bigint) | undefined {
    if (this.disposed) throw new Error("the executable has been unloaded");
    const { library, handle: agent } = this.#agent;
    const symbol = queryBigInt((out) => {
      const status = library.raw.hsa_executable_get_symbol_by_name(
        this.handle,
        name,
        BigUint64Array.of(agent),
        out,
      );
      if (status !== c.HSA_STATUS_SUCCESS && status !== c.HSA_STATUS_ERROR_INVALID_SYMBOL_NAME) {
        throw library.error(status, "hsa_executable_get_symbol_by_name failed");
      }
    });
    const info = (attribute: number) =>
      queryBigInt((out) => library.checked.hsa_executable_symbol_get_info(symbol, attribute, out));
    return symbol !== 0n && Number(info(c.HSA_EXECUTABLE_SYMBOL_INFO_TYPE)) === kind ? info : undefined;
  }
}
