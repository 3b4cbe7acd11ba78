import { type Image, matchTarget } from "@gpu/codeobject";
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
import { LoaderError } from "../../errors.ts";
import { Context } from "./context.ts";
import { setLimits, usesDriverHeap } from "./limits.ts";
import { CudaMemory } from "./memory.ts";
import { CudaModule } from "./module.ts";
import { SQUARES_PTX } from "./self-test.ts";

export class CudaDevice implements Device {
  readonly info: DeviceInfo;
  readonly protocolAdvice =
    "on NVIDIA, libc's own RPC client can break like this when the lanes of a warp have diverged, as after a loop " +
    "that they leave at different times. If so, put __syncthreads() before each host call there, malloc and free included";
  readonly #context: Context;
  readonly #memory: CudaMemory;

  constructor(driver: Driver, info: DeviceInfo) {
    this.info = info;
    this.#context = new Context(driver, info);
    this.#memory = new CudaMemory(this.#context);
  }

  get lost(): boolean {
    return this.#context.lost;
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
    const { name, target } = this.info;
    if (!matchTarget(image.target, target).runs)
      throw new LoaderError("WRONG_TARGET", `the image is for ${image.target}, but ${name} is ${target}`);
    setLimits(this.#context, image, options);
    return new CudaModule(this.#context, image.bytes);
  }

  loadSelfTest(): Module {
    return new CudaModule(this.#context, Buffer.from(`${SQUARES_PTX}\0`));
  }

  usesDriverHeap(image: Image): boolean {
    return usesDriverHeap(image);
  }

  [Symbol.dispose](): void {
    this.#context[Symbol.dispose]();
  }
}
