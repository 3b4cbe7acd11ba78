import type { AmdgpuImage } from "@gpu/codeobject";
import { BUILD_ID } from "./build-id.ts";
import { type Inspector, MachineInspector } from "./diagnose/inspector.ts";
import { Symbols } from "./diagnose/symbols.ts";
import { type Dispatch, type Hardware, RunningDispatch } from "./dispatch.ts";
import { EmulatorError } from "./error.ts";
import { Core } from "./execute/core.ts";
import { DiskCache } from "./execute/disk-cache.ts";
import type { DispatchRequest } from "./execute/plan.ts";
import { Watching } from "./execute/watching.ts";
import { Area, FAST_MEMORY, MAX_THREADS } from "./layout.ts";
import { LoadedProgram, type LoadOptions, type Program } from "./load/program.ts";
import { type AddressSpace, HostAddressSpace } from "./memory/address-space.ts";
import type { ForeignMemorySource } from "./memory/foreign.ts";
import { type Heap, OwnedHeap } from "./memory/heap.ts";
import { createMemory, Memory } from "./memory/memory.ts";
import { combineProbes, hearsWaves, type Probe } from "./probes.ts";
import { SeededOrder } from "./schedule/seeded-order.ts";
import { Workers } from "./schedule/workers.ts";

/** How a machine runs its waves, and who hears of them. */
export interface MachineOptions {
  /** How many threads may run workgroups, counting the caller's. The default is one for each core. */
  readonly workers?: number | undefined;
  /** Makes runs repeatable: one thread, clocks that count instructions, and an order of waves drawn from this. */
  readonly seed?: number | undefined;
  /** Hears of an address that nothing is mapped at. If it maps it, the access goes ahead. */
  readonly onUnmapped?: ((address: bigint) => void) | undefined;
  /** Serves the addresses that nothing is mapped at. Unlike a mapping, it leaves kernels free to use workers. */
  readonly foreignMemory?: ForeignMemorySource | undefined;
  /**
   * Is given the bytes from which all blocks will come, and the device address of the first, while they are still
   * untouched. It may map a file of zeros over them, so that another process can share the device's memory.
   */
  readonly onHeapReserved?: ((bytes: Uint8Array, address: bigint) => void) | undefined;
  /** These hear what every kernel does. With any, kernels run on the calling thread, and many times slower. */
  readonly probes?: readonly Probe[] | undefined;
  /** Makes more probes, which may ask the machine where its waves are. */
  readonly createProbes?: ((inspector: Inspector) => readonly Probe[]) | undefined;
  /**
   * A folder in which the translations of loaded images are kept for later processes, up to 256 MiB of them. They are
   * written when the image is unloaded or the machine is disposed. A folder that cannot be written is done without.
   */
  readonly cacheDirectory?: string | undefined;
}

/** An emulated GPU. It runs code for any processor that it knows, one dispatch beside another. */
export class Machine implements Disposable {
  readonly #hardware: Hardware;

  constructor(options: MachineOptions = {}) {
    const { workers, seed, onUnmapped, foreignMemory, probes = [], createProbes, cacheDirectory } = options;
    checkOptions(workers, seed);
    const memory = new Memory(
      createMemory(),
      onUnmapped && ((address) => onUnmapped(BigInt(address))),
      foreignMemory?.memory,
    );
    options.onHeapReserved?.(memory.bytes.subarray(Area.heap, Area.heapEnd), BigInt(FAST_MEMORY + Area.heap));
    const dispatches = new Set<RunningDispatch>();
    const keepToThisThread = () => {
      for (const dispatch of dispatches) dispatch.dismissWorkers();
    };
    const symbols = new Symbols();
    const created = createProbes?.(new MachineInspector(() => this.#hardware)) ?? [];
    const allProbes = [...probes, ...created];
    const probe = combineProbes(allProbes);
    const core = new Core(memory, 0, seed !== undefined);
    if (probe && hearsWaves(probe)) core.probe = probe;
    const space = new HostAddressSpace(memory, keepToThisThread, probe);
    if (probe) core.watching = new Watching(space, symbols, allProbes);
    this.#hardware = {
      space,
      symbols,
      core,
      workers: new Workers(memory.wasm, seed === undefined && !probe ? workers : 1, foreignMemory),
      order: seed === undefined ? undefined : new SeededOrder(seed),
      disk: cacheDirectory && BUILD_ID ? new DiskCache(cacheDirectory, BUILD_ID) : undefined,
      dispatches,
    };
  }

  /** The memory that kernels see. */
  get memory(): AddressSpace {
    return this.#hardware.space;
  }

  /** A heap in the machine's memory, whose live blocks come to `limit` bytes at most. */
  createHeap(limit = Number.POSITIVE_INFINITY): Heap {
    return new OwnedHeap(this.#hardware.space, limit);
  }

  /** Places an image in memory, and applies its relocations. */
  load(image: AmdgpuImage, options: LoadOptions = {}): Program {
    return new LoadedProgram(this.#hardware, image, options);
  }

  /** Starts a kernel that is in memory already. Nothing runs before the first `step`. */
  dispatch(request: DispatchRequest): Dispatch {
    return new RunningDispatch(this.#hardware, request);
  }

  /** Call this after rewriting instructions that may have run. */
  invalidateCode(): void {
    this.#hardware.space.invalidateCode();
  }

  /** Stops every dispatch, and the workers. */
  [Symbol.dispose](): void {
    for (const dispatch of this.#hardware.dispatches) dispatch.stop();
    this.#hardware.workers.close();
    for (const saved of this.#hardware.core.cache.saved) saved.save();
  }
}

function checkOptions(workers: number | undefined, seed: number | undefined): void {
  if (workers !== undefined && !(Number.isInteger(workers) && workers >= 1 && workers <= MAX_THREADS)) {
    throw new EmulatorError(
      "BAD_ARGUMENT",
      `the number of workers must be from 1 to ${MAX_THREADS}, not ${workers}`,
    );
  }
  if (seed === undefined) return;
  if (!Number.isSafeInteger(seed) || seed < 0) {
    throw new EmulatorError("BAD_ARGUMENT", `a seed must be a whole number from 0 to 2^53 - 1, not ${seed}`);
  }
  if (workers !== undefined && workers > 1) {
    throw new EmulatorError("BAD_ARGUMENT", `a run with a seed has one worker, so it cannot have ${workers}`);
  }
}
