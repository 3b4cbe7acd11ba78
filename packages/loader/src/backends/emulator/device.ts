import type { Checker, CheckResults } from "@gpu/check";
import type { Image } from "@gpu/codeobject";
import type { Machine } from "@gpu/emulator";
import type {
  Address,
  Allocation,
  Device,
  DeviceInfo,
  Heap,
  LoadOptions,
  MemoryKind,
  Module,
  Region,
  Symbolizer,
} from "../../device/device.ts";
import { LoaderError } from "../../errors.ts";
import { EmulatorHeap } from "./heap.ts";
import { EmulatorMemory } from "./memory.ts";
import { EmulatorModule } from "./module.ts";

export class EmulatorDevice implements Device {
  readonly info: DeviceInfo;
  readonly #checker: Checker | undefined;
  #parts: { readonly machine: Machine; readonly memory: EmulatorMemory } | undefined;

  constructor(machine: Machine, info: DeviceInfo, checker?: Checker) {
    this.#checker = checker;
    this.info = info;
    this.#parts = { machine, memory: new EmulatorMemory(machine.memory) };
  }

  get #open() {
    if (!this.#parts) throw new LoaderError("DEVICE_LOST", "the device has been closed");
    return this.#parts;
  }

  allocate(size: number, kind: MemoryKind): Allocation {
    return this.#open.memory.allocate(size, kind);
  }

  view(allocation: Allocation): Uint8Array {
    return this.#open.memory.view(allocation);
  }

  markMailboxes(region: Region): void {
    this.#open.memory.markMailboxes(region);
  }

  pin(bytes: Uint8Array): Allocation {
    return this.#open.memory.pin(bytes);
  }

  write(destination: Address, bytes: Uint8Array): void {
    this.#open.memory.bytesAt(destination, bytes.length).set(bytes);
  }

  read(source: Address, size: number): Uint8Array {
    return new Uint8Array(this.#open.memory.bytesAt(source, size));
  }

  copy(destination: Address, source: Address, size: number): void {
    this.write(destination, this.#open.memory.bytesAt(source, size));
  }

  createHeap(limit?: number): Heap {
    return new EmulatorHeap(this.#open.machine.createHeap(limit));
  }

  load(image: Image, options: LoadOptions = {}): Module {
    return new EmulatorModule(this.#open.machine, this.#open.memory, image, options, this.#checker);
  }

  takeCheckResults(symbolizer?: Symbolizer): Promise<CheckResults> | undefined {
    return this.#checker?.takeResults(symbolizer);
  }

  [Symbol.dispose](): void {
    this.#parts?.machine[Symbol.dispose]();
    this.#parts = undefined;
  }
}
