/** The one seam between running a program and a GPU. Each back end implements it. */

import type { CheckOptions, CheckResults } from "@gpu/check/report";
import type { Image } from "@gpu/codeobject";
import type { HiddenArguments } from "@gpu/codeobject/launch";
import type { Dim3, Grid, Launch } from "./launch.ts";

export type * from "./launch.ts";

/** An address as the GPU sees it. */
export type Address = bigint & { readonly brand: "Address" };

/** The address `offset` bytes past `base`. */
export function addressAt(base: bigint, offset: number | bigint = 0): Address {
  return (base + BigInt(offset)) as Address;
}

/** A back end of your own adds its name to this interface, with `declare module "@gpu/loader"`. */
export interface BackendNames {
  cuda: true;
  hsa: true;
  emulator: true;
}

/** The name of a back end, which is also the first part of its devices' names. */
export type BackendName = keyof BackendNames;

/** What a device is, and the limits of its launches. */
export interface DeviceInfo {
  /** This is for display only: nothing outside a back end's folder acts on it. */
  readonly backend: BackendName;
  readonly index: number;
  readonly name: string;
  /** Such as `sm_90` or `gfx90a:sramecc+:xnack-`. */
  readonly target: string;
  readonly maxThreadsPerBlock: number;
  readonly maxThreads: Dim3;
  readonly maxBlocks: Dim3;
  /** The most waves that can be running at once, and so the most RPC ports that can be in use. */
  readonly residentWaves: number;
  /** Ticks per second of the clock that kernels read, where the driver tells. */
  readonly clockFrequency?: bigint;
  /** Names the physical GPU, the same in every process. Runs that share one take turns. */
  readonly hardwareId?: string;
  /** Whether the CPU does the work, so that each core can have a device of its own. */
  readonly emulated?: boolean;
  /** If set, kernels are not polled while a host call waits, so that timing cannot change a run. */
  readonly lockStep?: boolean;
}

/** `device` memory is the GPU's own. `host` memory is coherent between the host and running kernels. */
export type MemoryKind = "device" | "host";

/** Some consecutive bytes that a GPU can reach. */
export interface Region {
  readonly address: Address;
  readonly size: number;
}

/** Disposing frees the memory, or unpins it. Disposing twice is harmless. */
export interface Allocation extends Region, Disposable {
  readonly kind: MemoryKind | "pinned";
}

/** Serves a program's `malloc`, so it never waits for a running kernel. Disposing frees every block. */
export interface Heap extends Disposable {
  /** Returns 0 when memory has run out. `alignment` is a power of two. */
  allocate(size: number, alignment: number): bigint;
  /** Returns false if `address` is not the start of a live block. */
  free(address: bigint): boolean;
  /** The size that was asked for, if a live block starts at `address`. */
  sizeOf(address: bigint): number | undefined;
  /** The live blocks, with the sizes that were asked for. */
  blocks(): Iterable<Region>;
}

/** A heap as the checks see it. It takes a bad `free` for a finding, and not for an error. */
export interface CheckedHeap extends Pick<Heap, "allocate" | "free" | "sizeOf"> {
  /** Whether the image's own `malloc` has been replaced, so that each of its blocks comes from the heap. */
  readonly replacesMalloc: boolean;
  /** Names who makes the next request, as for `Launch.locateCaller`. */
  setCaller(mailbox: bigint, lane: number): void;
}

/** A place in the source. A line or a column of 0 is unknown. */
export interface SourceFrame {
  /** The function's name, mangled or not. */
  readonly name: string | undefined;
  readonly file: string | undefined;
  readonly line: number;
  readonly column: number;
  readonly inlined: boolean;
}

/** Gives the source of the code at an image's own `address`: the innermost inlined function first, or nothing. */
export type Symbolizer = (image: Image, address: bigint) => Promise<readonly SourceFrame[]>;

/** How an image is put on a device. */
export interface LoadOptions {
  /** Adds source lines to backtraces, on a device that has those. The default reads the image's DWARF. */
  readonly symbolizer?: Symbolizer | undefined;
  /** Bytes of stack for each thread whose need the compiler could not bound. */
  readonly stackSize?: number | undefined;
  /** Bytes for the driver's own device-side `malloc`, where there is one. */
  readonly heapSize?: number | undefined;
}

/** An image on a device. Disposing unloads it. */
export interface Module extends Disposable {
  /** A global variable that the image exports. */
  symbol(name: string): Region | undefined;
  /** Finds a kernel by its symbol. */
  kernel(name: string): Kernel | undefined;
  /** On a device that checks, this takes the heap for the image's `malloc`, and returns one that knows each block's history. */
  checkHeap?(heap: Heap): CheckedHeap | undefined;
}

/** What a kernel needs of the GPU. */
export interface KernelResources {
  /** Vector registers for each thread. */
  readonly registers: number;
  /** Bytes of LDS or shared memory for each block. */
  readonly sharedBytes: number;
  /** Bytes of stack for each thread, as far as the compiler could tell. */
  readonly stackBytes: number;
}

/** A kernel of a module, as a back end launches it. */
export interface Kernel {
  readonly name: string;
  /** Lanes in each wave of this kernel, whatever the device's default. */
  readonly waveSize: number;
  readonly maxThreadsPerBlock: number;
  readonly resources: KernelResources;
  /**
   * Starts the kernel and returns at once. `args` holds the explicit arguments, laid out as a C struct.
   * `hidden` has those of an AMD kernel's hidden arguments that point to the caller's services.
   */
  launch(grid: Grid, args: Uint8Array, hidden?: HiddenArguments): Launch;
}

/** A GPU, or something that stands in for one. Disposing closes it. */
export interface Device extends Disposable {
  readonly info: DeviceInfo;
  /** How often a copy had to be retried from a writable buffer, on a device that can need that. */
  readonly copyFallbacks?: number;
  /** Whether a fault or an abandoned kernel has cost this process the device, on one where that can happen. */
  readonly lost?: boolean;
  /** Follows the message for a broken handshake or a bad `free`, if those have a known cause on this kind of device. */
  readonly protocolAdvice?: string | undefined;
  /** Does the slow part of opening on another thread, if any is left. Otherwise the first use does it. */
  start?(): Promise<void> | undefined;
  /** The contents are unspecified. */
  allocate(size: number, kind: MemoryKind): Allocation;
  /** The bytes of a `host` allocation, valid until it is freed. */
  view(allocation: Allocation): Uint8Array;
  /**
   * Names the part of a `host` allocation that waves write to make a call. A device that can do so holds such a wave
   * until the next `poll`. libc's `free` waits for no answer, so a use after it would otherwise come too soon to catch.
   */
  markMailboxes?(region: Region): void;
  /** Makes the caller's own memory reachable from kernels. */
  pin(bytes: Uint8Array): Allocation;
  /** Copies from host to device. Like `read` and `copy`, it returns when the copy is complete. */
  write(destination: Address, bytes: Uint8Array): void;
  /** Copies from device to host. */
  read(source: Address, size: number): Uint8Array;
  /** Copies within the device. */
  copy(destination: Address, source: Address, size: number): void;
  /** A heap that hands out `device` memory: at most `limit` bytes, if given. */
  createHeap(limit?: number): Heap;
  /** Puts an image on the device. */
  load(image: Image, options?: LoadOptions): Module;
  /**
   * Whether running `image` would use a heap of the driver's, whose size and blocks last until the device is closed.
   * To be independent of other runs, such a run needs a device that is newly opened, and closed after it.
   */
  usesDriverHeap?(image: Image, options?: LoadOptions): boolean;
  /**
   * Loads a module that needs no image, where the driver can compile one. Its kernel `squares` takes a pointer, and
   * each thread stores the square of its index there, as a 32-bit number.
   */
  loadSelfTest?(): Module | undefined;
  /** Hands over what the checks have learned since the last time. A device that was opened with none returns nothing. */
  takeCheckResults?(symbolizer?: Symbolizer): Promise<CheckResults> | undefined;
}

/** The options that only the emulator takes. */
export interface EmulatorOptions extends CheckOptions {
  /** How many threads may run workgroups. The default is one for each core. */
  readonly workers?: number | undefined;
  /** Runs repeatably: the same seed and input give the same run, and another seed another order of waves. */
  readonly seed?: number | undefined;
}

/** What each back end's `index.ts` exports as `backend`. */
export interface Backend {
  /** Starts the driver on another thread, if that is slow and not done yet. A failure is left for `open` to throw. */
  start?(choice: {
    readonly exclusive?: boolean | undefined;
    readonly emulator?: EmulatorOptions | undefined;
  }): Promise<void> | undefined;
  /** Throws `NO_DRIVER` if the driver or runtime cannot be used. */
  list(): DeviceInfo[];
  /** Says which release of the driver or runtime is in use. Call it only if `list` has found a device. */
  describeDriver?(): string;
  /**
   * Opens device `index`, or else the first one that can run `image`.
   * Throws `NO_DRIVER`, `NO_DEVICE` or `WRONG_TARGET`.
   */
  open(choice: {
    readonly index?: number | undefined;
    readonly image?: Image | undefined;
    readonly emulator?: EmulatorOptions | undefined;
    /** Nothing else in this process uses the driver, so it may be set up for one kernel at a time. */
    readonly exclusive?: boolean | undefined;
  }): Device;
}

/** What each back end's `entry.ts` exports: all that is known of it before it and its driver are imported. */
export interface BackendEntry {
  readonly name: BackendName;
  /** Whose images it runs. */
  readonly vendor: Image["vendor"];
  /** An emulator takes `EmulatorOptions`, and stands in for a GPU only with a notice. */
  readonly emulated?: boolean;
  /** A cheap look that spares loading a driver which cannot work. */
  mayBePresent?(): boolean;
  /** Imports the back end. It is called only when one of its devices may be needed. */
  load(): Promise<Backend>;
}
