/** An AMD GPU as a `Device`. It restarts the runtime after a fault, so its parts can be replaced. */
import { type Image, matchTarget } from "@gpu/codeobject";
import type { HsaError, Runtime } from "@gpu/hsa-ffi";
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
import { Copier } from "./copies.ts";
import { startRuntime, wrongTarget } from "./gpus.ts";
import { Memory } from "./memory.ts";
import { HsaModule } from "./module.ts";

/** All that belongs to one start of the runtime. */
interface Parts {
  readonly context: Context;
  readonly memory: Memory;
  readonly copier: Copier;
}

export class HsaDevice implements Device {
  readonly info: DeviceInfo;
  #parts: Parts;
  #copyFallbacks = 0;

  /** The device owns `runtime` once the constructor has returned. */
  constructor(runtime: Runtime, info: DeviceInfo) {
    this.info = info;
    this.#parts = this.#assemble(runtime);
  }

  get copyFallbacks(): number {
    return this.#copyFallbacks;
  }

  get lost(): boolean {
    return this.#parts.context.whyUnusable() !== undefined;
  }

  allocate(size: number, kind: MemoryKind): Allocation {
    return this.#usable().memory.allocate(size, kind);
  }

  view(allocation: Allocation): Uint8Array {
    return this.#parts.memory.view(allocation);
  }

  pin(bytes: Uint8Array): Allocation {
    return this.#usable().memory.pin(bytes);
  }

  write(destination: Address, bytes: Uint8Array): void {
    this.#usable().copier.write(destination, bytes);
  }

  read(source: Address, size: number): Uint8Array {
    return this.#usable().copier.read(source, size);
  }

  copy(destination: Address, source: Address, size: number): void {
    this.#usable().copier.copy(destination, source, size);
  }

  createHeap(limit?: number): Heap {
    return new ArenaHeap((size) => this.allocate(size, "device"), limit);
  }

  load(image: Image, options: LoadOptions = {}): Module {
    if (image.vendor !== "amd" || !matchTarget(image.target, this.info.target).runs) {
      throw wrongTarget(image.target, [this.info]);
    }
    return new HsaModule(this.#usable().context, image, options);
  }

  [Symbol.dispose](): void {
    this.#parts.context[Symbol.dispose]();
  }

  #usable(): Parts {
    this.#parts.context.assertUsable();
    if (this.#parts.context.shouldRestart) {
      this.#parts.context[Symbol.dispose]();
      this.#parts = startRuntime({ catchFaults: true }, (runtime) => this.#assemble(runtime));
    }
    return this.#parts;
  }

  #assemble(runtime: Runtime): Parts {
    const context = new Context(runtime, this.info.index);
    const memory = new Memory(context);
    return { context, memory, copier: new Copier(context, memory, (cause) => this.#noteFallback(cause)) };
  }

  /** Warns of the first, the tenth, the hundredth and so on: enough to show a habit, and never a flood. */
  #noteFallback(cause: HsaError): void {
    const count = ++this.#copyFallbacks;
    if (!/^10*$/.test(String(count))) return;
    process.emitWarning(
      `retrying a copy to the GPU from a writable buffer (${count} so far): ${cause.message}`,
      {
        code: "GPU_COPY_FALLBACK",
      },
    );
  }
}
