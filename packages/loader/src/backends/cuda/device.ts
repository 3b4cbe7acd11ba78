import type { Image } from "@gpu/codeobject";
import type { Driver } from "@gpu/cuda-ffi";
import { ArenaHeap } from "../../device/arena-heap.ts";
import type {
  Address,
  Allocation,
  Device,
  DeviceInfo,
  Heap,
  LoadOptions,
  MemoryKind,
  Module,
} from "../../device/device.ts";
import { Context } from "./context.ts";
import { CudaMemory } from "./memory.ts";
import { CudaModule } from "./module.ts";

export class CudaDevice implements Device {
  readonly info: DeviceInfo;
  readonly #context: Context;
  readonly #memory: CudaMemory;

  constructor(driver: Driver, info: DeviceInfo) {
    this.info = info;
    this.#context = new Context(driver, info);
    this.#memory = new CudaMemory(this.#context);
  }

  start(): Promise<void> | undefined {
    return this.#context.startInBackground();
  }

  allocate(size: number, kind: MemoryKind): Allocation {
    return this.#memory.allocate(size, kind);
  }

  view(allocation: Allocation): Uint8Array {
    return this.#memory.view(allocation);
  }

  pin(bytes: Uint8Array): Allocation {
    return this.#memory.pin(bytes);
  }

  write(destination: Address, bytes: Uint8Array): void {
    this.#memory.write(destination, bytes);
  }

  read(source: Address, size: number): Uint8Array {
    return this.#memory.read(source, size);
  }

  copy(destination: Address, source: Address, size: number): void {
    this.#memory.copy(destination, source, size);
  }

  createHeap(limit?: number): Heap {
    return new ArenaHeap((size) => this.allocate(size, "device"), limit);
  }

  load(image: Image, options: LoadOptions = {}): Module {
    return new CudaModule(this.#context, this.info, image, options);
  }

  [Symbol.dispose](): void {
    this.#context[Symbol.dispose]();
  }
}
