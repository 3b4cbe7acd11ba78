import type { CheckResults } from "@gpu/check/report";
import type { Image } from "@gpu/codeobject";
import {
  addressOf,
  checkImage,
  checkKind,
  checkSize,
  guardModule,
  LOAD_RULES,
  parsing,
} from "../device/checks.ts";
import type {
  Allocation,
  Device,
  EmulatorOptions,
  Heap,
  LoadOptions,
  MemoryKind,
  Module,
  Region,
  Symbolizer,
} from "../device/device.ts";
import {
  classOf,
  type DeviceArray,
  isTypedArray,
  isTypedArrayClass,
  type Place,
  type TypedArray,
  type TypedArrayClass,
} from "../device/device-array.ts";
import { LoaderError } from "../errors.ts";
import { type Bytes, bytesOf, checkOptions, isBytes, refusal } from "../options.ts";
import { type MemoryEvent, MemoryMap, type MemoryType } from "./memory-map.ts";
import { WatchedHeap } from "./watched-heap.ts";

const TYPES: Record<Allocation["kind"], MemoryType> = { device: "device", host: "managed", pinned: "pinned" };

/** One finished copy, with its times. */
export interface Copy {
  readonly direction: "to-device" | "from-device" | "on-device";
  readonly bytes: number;
  /** Both times are from `performance.now()`. */
  readonly start: number;
  readonly end: number;
}

/** How a device was opened. */
interface Origin extends EmulatorOptions {
  readonly vendor: Image["vendor"];
}

/** What `openDevice` gives. For every back end alike, it checks their arguments and tells of memory and copies. */
export class OpenDevice implements Device {
  /** @internal */
  readonly origin: Origin | undefined;
  /** @internal */
  isClosed = false;

  readonly #device: Device;
  /** Maps each allocation that we have handed out to the back end's own. */
  readonly #allocations = new Map<Allocation, Allocation>();
  readonly #heaps = new Set<WatchedHeap>();
  readonly #copyListeners = new Set<(copy: Copy) => void>();
  #map: MemoryMap | undefined;

  constructor(device: Device, origin?: Origin) {
    this.#device = device;
    this.origin = origin;
  }

  /** What the device is, and the limits of its launches. */
  get info() {
    return this.#device.info;
  }

  get copyFallbacks(): number {
    return this.#device.copyFallbacks ?? 0;
  }

  /** Whether every further use would throw `DEVICE_LOST`, because the device is closed or a fault has cost it. */
  get lost(): boolean {
    return this.isClosed || this.#device.lost === true;
  }

  get protocolAdvice(): string | undefined {
    return this.#device.protocolAdvice;
  }

  /** The name that chooses this device, such as `cuda:0`. */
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
    return this.#open.start?.();
  }

  allocate(size: number, kind: MemoryKind): Allocation {
    checkSize(size, 1);
    checkKind(kind);
    return this.#watch(this.#open.allocate(size, kind));
  }

  view(allocation: Allocation): Uint8Array {
    this.assertOpen();
    if (allocation?.kind !== "host")
      throw refusal("what is viewed", "a host allocation", allocation?.kind ?? allocation);
    return this.#device.view(this.#allocations.get(allocation) ?? allocation);
  }

  markMailboxes(region: Region): void {
    this.#open.markMailboxes?.(region);
  }

  pin(memory: Bytes): Allocation {
    const bytes = bytesOf(memory, "the memory to pin");
    checkSize(bytes.length, 1);
    return this.#watch(this.#open.pin(bytes));
  }

  /** Allocates `device` memory that holds a copy of `elements`. */
  array<Elements extends TypedArray>(elements: Elements): DeviceArray<Elements>;
  /** Allocates `device` memory that holds `length` zeros, as in `device.array(Float32Array, 1024)`. */
  array<Elements extends TypedArray>(type: TypedArrayClass<Elements>, length: number): DeviceArray<Elements>;
  array(source: TypedArray | TypedArrayClass<TypedArray>, length = Number.NaN): DeviceArray<TypedArray> {
    if (isTypedArrayClass(source) && !(Number.isSafeInteger(length) && length > 0))
      throw refusal("an array's length", "a whole number from 1 up", length);
    const elements = isTypedArrayClass(source) ? new source(length) : source;
    if (!isTypedArray(elements)) throw refusal("the array", "a typed array, or the class of one", source);
    const type = classOf(elements);
    const count = elements.length;
    const array = Object.assign(this.allocate(elements.byteLength, "device"), {
      length: count,
      read: () => this.read(array, new type(count)),
      write: (given: TypedArray) => {
        if (!isTypedArray(given) || classOf(given) !== type)
          throw refusal("the data", `a ${type.name}`, given);
        this.write(array, given);
      },
    });
    array.write(elements);
    return array;
  }

  /** Copies the bytes of any typed array to an address, or to the start of an allocation. */
  write(destination: Place, data: Bytes): void {
    const bytes = bytesOf(data, "the data");
    const address = addressOf(destination, bytes.length);
    this.#timed("to-device", bytes.length, (device) => device.write(address, bytes));
  }

  /** Copies `size` bytes from the device. For an allocation the default is all of it. */
  read(source: Place, size?: number): Uint8Array;
  /** Fills a typed array from the device, and returns it. */
  read<Target extends Bytes>(source: Place, into: Target): Target;
  read(source: Place, what?: number | Bytes): Bytes {
    const size = isBytes(what) ? what.byteLength : (what ?? Object(source).size);
    checkSize(size, 0);
    const address = addressOf(source, size);
    const bytes = this.#timed("from-device", size, (device) => device.read(address, size));
    if (!isBytes(what)) return bytes;
    bytesOf(what, "the array").set(bytes);
    return what;
  }

  /** Copies `size` bytes from one place on the device to another. */
  copy(destination: Place, source: Place, size: number): void {
    checkSize(size, 0);
    const [to, from] = [addressOf(destination, size), addressOf(source, size)];
    this.#timed("on-device", size, (device) => device.copy(to, from, size));
  }

  createHeap(limit?: number): Heap {
    if (limit !== undefined && !(limit >= 0)) throw refusal("a heap's limit", "a number of bytes", limit);
    const heap: WatchedHeap = new WatchedHeap(this.#open.createHeap(limit), () => this.#heaps.delete(heap));
    this.#heaps.add(heap);
    if (this.#map) this.#watchHeap(heap);
    return heap;
  }

  /** Puts an image on the device. Most callers want `loadKernels` or `run`, which also serve its host calls. */
  load(image: Image, options: LoadOptions = {}): Module {
    checkImage(image);
    return this.#guard(this.#open.load(image, checkOptions("load", options, LOAD_RULES)));
  }

  loadSelfTest(): Module | undefined {
    const module = this.#open.loadSelfTest?.();
    return module && this.#guard(module);
  }

  usesDriverHeap(image: Image, options?: LoadOptions): boolean {
    return parsing(() => this.#device.usesDriverHeap?.(image, options)) ?? false;
  }

  takeCheckResults(symbolizer?: Symbolizer): Promise<CheckResults> | undefined {
    return this.#device.takeCheckResults?.(symbolizer);
  }

  /** @internal */
  watchCopies(listener: (copy: Copy) => void): Disposable {
    this.#copyListeners.add(listener);
    return { [Symbol.dispose]: () => this.#copyListeners.delete(listener) };
  }

  /** @internal */
  assertOpen(): void {
    if (this.isClosed) throw new LoaderError("DEVICE_LOST", "the device has been closed");
  }

  /** Closes the device, and frees all of its memory. */
  [Symbol.dispose](): void {
    if (this.isClosed) return;
    for (const heap of this.#heaps) heap.unwatch();
    this.#announceAll("free");
    this.isClosed = true;
    this.#allocations.clear();
    this.#heaps.clear();
    this.#device[Symbol.dispose]();
  }

  get #open(): Device {
    this.assertOpen();
    return this.#device;
  }

  #guard(module: Module): Module {
    return guardModule(module, () => this.assertOpen());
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

  #timed<T>(direction: Copy["direction"], bytes: number, copy: (device: Device) => T): T {
    if (this.#copyListeners.size === 0) return copy(this.#open);
    const start = performance.now();
    const result = copy(this.#open);
    const event = { direction, bytes, start, end: performance.now() };
    for (const listener of this.#copyListeners) listener(event);
    return result;
  }
}

/** @deprecated Use {@link OpenDevice}. */
export type WatchedDevice = OpenDevice;
