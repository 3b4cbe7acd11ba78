import type { UnfreedBlock } from "../../records.ts";
import type { LoadedCodeObject, LoadedKernel } from "../code/executables.ts";
import type { Handlers } from "../link/calls.ts";
import { list } from "../link/values.ts";
import { type Block, type Blocks, hex, memoryKindOf } from "./blocks.ts";
import type { SharedMemory } from "./shared-memory.ts";

/** Through these hidden arguments a runtime gives kernels buffers of its own. */
const RUNTIME_BUFFER = /^hidden_(hostcall_buffer|printf_buffer|heap_v1)$/;
/** LLVM's runtime writes the address of the device's heap into this variable. */
const LLVM_HEAP = "__omp_rtl_device_memory_pool";
/** GCC's code objects have this kernel, and all their kernels get the device's heap at this offset. */
const GCC = { kernel: "_init_array", heapOffset: 24 } as const;

/** Finds the blocks that the program has not freed, as against those that its client runtime keeps for itself. */
export class LeakCheck {
  readonly #blocks: Blocks;
  readonly #shared: SharedMemory;
  readonly #runtimesOwn = new WeakSet<Block>();
  /** A client that keeps blocks says, as the process exits, which of the live ones are the program's. */
  #hasSorting = false;
  #sorted: Set<Block> | undefined;

  constructor(blocks: Blocks, shared: SharedMemory) {
    this.#blocks = blocks;
    this.#shared = shared;
  }

  readonly handlers: Handlers = {
    prepare_leak_check: () => {
      this.#hasSorting = true;
    },
    sort_live_blocks: () => {
      this.#sorted = new Set(this.#allocations);
      return list(this.#allocations.map(({ address }) => address));
    },
    excuse_block: ({ args: [address] }) => this.#excuse(address),
  };

  /** Excuses the buffers that the client has put among a kernel's arguments. */
  noteLaunch({ metadata, codeObject }: LoadedKernel, kernargs: number): void {
    for (const { kind, offset } of metadata.arguments)
      if (RUNTIME_BUFFER.test(kind)) this.#excuseTargetOf(kernargs + offset);
    if (codeObject.program.kernel(GCC.kernel)) this.#excuseTargetOf(kernargs + GCC.heapOffset);
  }

  /** Excuses the heap that the client has given a code object. Call this before that is unloaded. */
  noteCodeObject({ program }: LoadedCodeObject): void {
    const heap = program.symbol(LLVM_HEAP);
    if (heap) this.#excuseTargetOf(Number(heap.address));
  }

  /** It is unknown if the process ended before its client could sort the blocks. */
  get unfreed(): UnfreedBlock[] | undefined {
    if (this.#hasSorting && !this.#sorted) return undefined;
    return this.#allocations
      .filter((block) => (this.#sorted?.has(block) ?? true) && !this.#runtimesOwn.has(block))
      .map(({ address, size, pool }) => ({ address: hex(address), size, memory: memoryKindOf(pool) }));
  }

  #excuseTargetOf(pointer: number): void {
    if (this.#shared.holds(pointer, 8)) this.#excuse(this.#shared.u64(pointer));
  }

  #excuse(address: number): void {
    const block = this.#blocks.containing(address);
    if (block) this.#runtimesOwn.add(block);
  }

  get #allocations(): Block[] {
    return this.#blocks.all.filter(({ kind }) => kind === "allocation");
  }
}
