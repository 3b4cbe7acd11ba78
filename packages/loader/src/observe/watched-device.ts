import { CodeObjectError, type Image } from "@gpu/codeobject";
import type {
  Address,
  Allocation,
  Device,
  Heap,
  LoadOptions,
  MemoryKind,
  Module,
  Region,
} from "../device/device.ts";
import { LoaderError } from "../errors.ts";
import { type MemoryEvent, MemoryMap, type MemoryType } from "./memory-map.ts";
import { WatchedHeap } from "./watched-heap.ts";

const TYPES: Record<Allocation["kind"], MemoryType> = { device: "device", host: "managed", pinned: "pinned" };

export interface Copy {
  readonly direction: "to-device" | "from-device" | "on-device";
  readonly bytes: number;
  /** Like `end`, from `performance.now()`. */
  readonly start: number;
  readonly end: number;
}

/** A device with memory events, the same for every back end. */
export class WatchedDevice implements Device {
  /** @internal */
  onCopy: ((copy: Copy) => void) | undefined;

  readonly #device: Device;
  /** Ours, each with the back end's own. */
  readonly #allocations = new Map<Allocation, Allocation>();
  readonly #heaps = new Set<WatchedHeap>();
  #map: MemoryMap | undefined;

  constructor(device: Device) {
    this.#device = device;
  }

  get info() {
    return this.#device.info;
  }

  get copyFallbacks(): number {
    return this.#device.copyFallbacks ?? 0;
  }

  /** As `--device` spells it. */
  get id(): string {
    return `${this.info.backend}:${this.info.index}`;
  }

  /** Events and `classify`, for allocations and for a program's `malloc`. They cost nothing until this is first read. */
  get memory(): MemoryMap {
    if (!this.#map) {
      this.#map = new MemoryMap();
      this.#announceAll("alloc");
      for (const heap of this.#heaps) this.#watchHeap(heap);
    }
    return this.#map;
  }

  start(): Promise<void> | undefined {
    return this.#device.start?.();
  }

  allocate(size: number, kind: MemoryKind): Allocation {
    checkSize(size);
    return this.#watch(this.#device.allocate(size, kind));
  }

  view(allocation: Allocation): Uint8Array {
    return this.#device.view(this.#allocations.get(allocation) ?? allocation);
  }

  markMailboxes(region: Region): void {
    this.#device.markMailboxes?.(region);
  }

  pin(bytes: Uint8Array): Allocation {
    checkSize(bytes.length);
    return this.#watch(this.#device.pin(bytes));
  }

  write(destination: Address, bytes: Uint8Array): void {
    this.#timed("to-device", bytes.length, () => this.#device.write(destination, bytes));
  }

  read(source: Address, size: number): Uint8Array {
    return this.#timed("from-device", size, () => this.#device.read(source, size));
  }

  copy(destination: Address, source: Address, size: number): void {
    this.#timed("on-device", size, () => this.#device.copy(destination, source, size));
  }

  createHeap(limit?: number): Heap {
    const heap: WatchedHeap = new WatchedHeap(this.#device.createHeap(limit), () => this.#heaps.delete(heap));
    this.#heaps.add(heap);
    if (this.#map) this.#watchHeap(heap);
    return heap;
  }

  load(image: Image, options?: LoadOptions): Module {
    verify(image);
    return this.#device.load(image, options);
  }

  [Symbol.dispose](): void {
    for (const heap of this.#heaps) heap.unwatch();
    this.#announceAll("free");
    this.#allocations.clear();
    this.#heaps.clear();
    this.#device[Symbol.dispose]();
  }

  #watch(inner: Allocation): Allocation {
    const { address, size, kind } = inner;
    const dispose = () => {
      if (this.#allocations.delete(allocation)) this.#announce("free", inner, TYPES[kind]);
      inner[Symbol.dispose]();
    };
    const allocation: Allocation = { address, size, kind, [Symbol.dispose]: dispose };
    this.#allocations.set(allocation, inner);
    this.#announce("alloc", inner, TYPES[kind]);
    return allocation;
  }

  #announce(event: MemoryEvent["event"], { address, size }: Region, type: MemoryType): void {
    this.#map?.record({ event, address, size, device: this.id, type });
  }

  #watchHeap(heap: WatchedHeap): void {
    heap.watch((event, block) => this.#announce(event, block, "device"));
  }

  #announceAll(event: MemoryEvent["event"]): void {
    for (const allocation of [...this.#allocations.keys()])
      this.#announce(event, allocation, TYPES[allocation.kind]);
  }

  #timed<T>(direction: Copy["direction"], bytes: number, copy: () => T): T {
    if (!this.onCopy) return copy();
    const start = performance.now();
    const result = copy();
    this.onCopy({ direction, bytes, start, end: performance.now() });
    return result;
  }
}

function verify(image: Image): void {
  try {
    image.verify();
  } catch (cause) {
    if (!(cause instanceof CodeObjectError)) throw cause;
    throw new LoaderError("BAD_IMAGE", `the image is damaged (${cause.message})`, { cause });
  }
}

function checkSize(size: number): void {
  if (!Number.isSafeInteger(size) || size < 1) {
    throw new LoaderError("BAD_ARGUMENT", `a size must be a whole number of bytes from 1 up, not ${size}`);
  }
}
