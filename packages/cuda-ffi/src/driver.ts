import {
  CU_LAUNCH_PARAM_BUFFER_POINTER_AS_INT,
  CU_LAUNCH_PARAM_BUFFER_SIZE_AS_INT,
  CU_LAUNCH_PARAM_END_AS_INT,
  CUresult,
} from "./generated/constants.ts";
import type { Functions } from "./generated/functions.ts";
import { checkStatus, hostAddressOf, Library } from "./library.ts";

type Handle<Name> = bigint & { readonly handle: Name };
/** A handle to a context, which owns modules, memory, streams and events. */
export type CuContext = Handle<"context">;
/** A handle to a loaded image. */
export type CuModule = Handle<"module">;
/** A handle to a kernel of a loaded module. */
export type CuFunction = Handle<"function">;
/** A handle to a stream, whose work is done in order. */
export type CuStream = Handle<"stream">;
/** A handle to an event, which marks a point in a stream. */
export type CuEvent = Handle<"event">;

type Dim3 = readonly [x: number, y: number, z: number];

/** The blocks of a launch, the threads of each, and their dynamic shared memory. */
export interface LaunchShape {
  readonly blocks: Dim3;
  readonly threads: Dim3;
  readonly sharedBytes?: number;
}

const MAX_ARGUMENT_BYTES = 32764;

/**
 * The driver API with every status checked. Methods keep the driver's names less `cu`, and hold no policy:
 * the caller owns what they return, and makes a context current first.
 */
export class Driver {
  readonly raw: Library;

  /** Results come back through these, which is several times faster than through koffi's own out parameters. */
  readonly #out = new BigUint64Array(new ArrayBuffer(8));
  readonly #second = new BigUint64Array(new ArrayBuffer(8));
  readonly #outInt = new Int32Array(new ArrayBuffer(4));
  readonly #arguments = new Uint8Array(new ArrayBuffer(MAX_ARGUMENT_BYTES));
  readonly #argumentSize = new Uint32Array(new ArrayBuffer(8));
  readonly #launchExtra = BigUint64Array.of(
    BigInt(CU_LAUNCH_PARAM_BUFFER_POINTER_AS_INT),
    hostAddressOf(this.#arguments),
    BigInt(CU_LAUNCH_PARAM_BUFFER_SIZE_AS_INT),
    hostAddressOf(this.#argumentSize),
    BigInt(CU_LAUNCH_PARAM_END_AS_INT),
  );

  /** Opens and initialises the driver. */
  constructor(raw: Library = Library.open()) {
    this.raw = raw;
    this.check("cuInit", raw.cuInit(0));
  }

  /** Throws a `CudaError` unless `status` is success. For the raw functions that have no method here. */
  check(call: keyof Functions, status: number): void {
    checkStatus(this.raw, call, status);
  }

  /** 1000 times the major version, plus 10 times the minor. */
  driverGetVersion(): number {
    return this.#int("cuDriverGetVersion", this.raw.cuDriverGetVersion(this.#outInt));
  }

  /** How many GPUs this process can use. */
  deviceGetCount(): number {
    return this.#int("cuDeviceGetCount", this.raw.cuDeviceGetCount(this.#outInt));
  }

  /** The handle of a GPU, by its position from 0. */
  deviceGet(ordinal: number): number {
    return this.#int("cuDeviceGet", this.raw.cuDeviceGet(this.#outInt, ordinal));
  }

  /** The GPU's product name. */
  deviceGetName(device: number): string {
    return this.#text("cuDeviceGetName", device);
  }

  /** The GPU's PCI address, which is the same in every process. */
  deviceGetPCIBusId(device: number): string {
    return this.#text("cuDeviceGetPCIBusId", device);
  }

  /** Reads one `CUdevice_attribute`. */
  deviceGetAttribute(device: number, attribute: number): number {
    return this.#int("cuDeviceGetAttribute", this.raw.cuDeviceGetAttribute(this.#outInt, attribute, device));
  }

  /** The size of the GPU's memory, in bytes. */
  deviceTotalMem(device: number): number {
    return Number(this.#word("cuDeviceTotalMem", this.raw.cuDeviceTotalMem(this.#out, device)));
  }

  /** Takes a reference to the context that the whole process shares on this GPU. */
  devicePrimaryCtxRetain(device: number): CuContext {
    return this.#word("cuDevicePrimaryCtxRetain", this.raw.cuDevicePrimaryCtxRetain(this.#out, device));
  }

  /** The first retain makes the context, which takes a tenth of a second. This does so on another thread. */
  async devicePrimaryCtxRetainAsync(device: number): Promise<CuContext> {
    const out = new BigUint64Array(new ArrayBuffer(8));
    this.check(
      "cuDevicePrimaryCtxRetain",
      await this.raw.inBackground("cuDevicePrimaryCtxRetain", out, device),
    );
    return out[0] as CuContext;
  }

  /** Drops a reference to the shared context, which is destroyed with the last. */
  devicePrimaryCtxRelease(device: number): void {
    this.check("cuDevicePrimaryCtxRelease", this.raw.cuDevicePrimaryCtxRelease(device));
  }

  /** Chooses the context for this thread's later calls. */
  ctxSetCurrent(context: CuContext | null): void {
    this.check("cuCtxSetCurrent", this.raw.cuCtxSetCurrent(context));
  }

  /** Blocks until all the work of the current context is done. */
  ctxSynchronize(): void {
    this.check("cuCtxSynchronize", this.raw.cuCtxSynchronize());
  }

  /** Reads one `CUlimit`, such as the size of a thread's stack. */
  ctxGetLimit(limit: number): number {
    return Number(this.#word("cuCtxGetLimit", this.raw.cuCtxGetLimit(this.#out, limit)));
  }

  /** Changes one `CUlimit`. */
  ctxSetLimit(limit: number, value: number): void {
    this.check("cuCtxSetLimit", this.raw.cuCtxSetLimit(limit, value));
  }

  /** `image` is a cubin, a fatbin, or PTX that ends with a NUL. */
  moduleLoadData(image: Uint8Array): CuModule {
    // The driver reads the image's structures in place.
    const aligned = image.byteOffset % 8 === 0 ? image : new Uint8Array(image);
    return this.#word("cuModuleLoadData", this.raw.cuModuleLoadData(this.#out, aligned));
  }

  /** Unloads an image, with its kernels and globals. */
  moduleUnload(module: CuModule): void {
    this.check("cuModuleUnload", this.raw.cuModuleUnload(module));
  }

  /** Finds a kernel by its symbol, or gives nothing if the module lacks it. */
  moduleGetFunction(module: CuModule, name: string): CuFunction | undefined {
    const status = this.raw.cuModuleGetFunction(this.#out, module, name);
    return status === CUresult.CUDA_ERROR_NOT_FOUND
      ? undefined
      : this.#word<CuFunction>("cuModuleGetFunction", status);
  }

  /** Finds a global variable by its symbol, or gives nothing if the module lacks it. */
  moduleGetGlobal(module: CuModule, name: string): { address: bigint; size: number } | undefined {
    const status = this.raw.cuModuleGetGlobal(this.#out, this.#second, module, name);
    if (status === CUresult.CUDA_ERROR_NOT_FOUND) return undefined;
    return { address: this.#word("cuModuleGetGlobal", status), size: Number(this.#second[0]) };
  }

  /** Reads one `CUfunction_attribute`, such as the number of registers. */
  funcGetAttribute(kernel: CuFunction, attribute: number): number {
    return this.#int("cuFuncGetAttribute", this.raw.cuFuncGetAttribute(this.#outInt, attribute, kernel));
  }

  /** Changes one `CUfunction_attribute`. */
  funcSetAttribute(kernel: CuFunction, attribute: number, value: number): void {
    this.check("cuFuncSetAttribute", this.raw.cuFuncSetAttribute(kernel, attribute, value));
  }

  /** How many bytes of the GPU's memory are free, and how many there are. */
  memGetInfo(): { free: number; total: number } {
    const free = this.#word("cuMemGetInfo", this.raw.cuMemGetInfo(this.#out, this.#second));
    return { free: Number(free), total: Number(this.#second[0]) };
  }

  /** Allocates device memory, and gives its address. */
  memAlloc(size: number): bigint {
    return this.#word("cuMemAlloc", this.raw.cuMemAlloc(this.#out, size));
  }

  /** Waits for running kernels. */
  memFree(address: bigint): void {
    this.check("cuMemFree", this.raw.cuMemFree(address));
  }

  /** Allocates page-locked host memory, and gives its address on the host. */
  memHostAlloc(size: number, flags: number): bigint {
    return this.#word("cuMemHostAlloc", this.raw.cuMemHostAlloc(this.#out, size, flags));
  }

  /** Frees the memory of `memHostAlloc`. */
  memFreeHost(host: bigint): void {
    this.check("cuMemFreeHost", this.raw.cuMemFreeHost(host));
  }

  /** Page-locks host memory of the caller's own, so that the GPU can reach it. */
  memHostRegister(host: bigint, size: number, flags: number): void {
    this.check("cuMemHostRegister", this.raw.cuMemHostRegister(host, size, flags));
  }

  /** Undoes `memHostRegister`. */
  memHostUnregister(host: bigint): void {
    this.check("cuMemHostUnregister", this.raw.cuMemHostUnregister(host));
  }

  /** The address at which kernels see page-locked host memory. */
  memHostGetDevicePointer(host: bigint): bigint {
    return this.#word("cuMemHostGetDevicePointer", this.raw.cuMemHostGetDevicePointer(this.#out, host, 0));
  }

  /** `source` must stay as it is until the stream has caught up. */
  memcpyHtoDAsync(destination: bigint, source: Uint8Array, stream: CuStream): void {
    this.check("cuMemcpyHtoDAsync", this.raw.cuMemcpyHtoDAsync(destination, source, source.length, stream));
  }

  /** `destination` must stay alive until the stream has caught up. */
  memcpyDtoHAsync(destination: Uint8Array, source: bigint, stream: CuStream): void {
    this.check(
      "cuMemcpyDtoHAsync",
      this.raw.cuMemcpyDtoHAsync(destination, source, destination.length, stream),
    );
  }

  /** Queues a copy within device memory. */
  memcpyDtoDAsync(destination: bigint, source: bigint, size: number, stream: CuStream): void {
    this.check("cuMemcpyDtoDAsync", this.raw.cuMemcpyDtoDAsync(destination, source, size, stream));
  }

  /** Queues a fill of device memory with one byte. */
  memsetD8Async(destination: bigint, byte: number, size: number, stream: CuStream): void {
    this.check("cuMemsetD8Async", this.raw.cuMemsetD8Async(destination, byte, size, stream));
  }

  /** Creates a stream, with `CUstream_flags`. */
  streamCreate(flags: number): CuStream {
    return this.#word("cuStreamCreate", this.raw.cuStreamCreate(this.#out, flags));
  }

  /** Destroys a stream once its work is done. */
  streamDestroy(stream: CuStream): void {
    this.check("cuStreamDestroy", this.raw.cuStreamDestroy(stream));
  }

  /** Whether all of the stream's work is done. A kernel's fault is thrown here. */
  streamQuery(stream: CuStream): boolean {
    return this.#ready("cuStreamQuery", this.raw.cuStreamQuery(stream));
  }

  /** Blocks until the stream's work is done. */
  streamSynchronize(stream: CuStream): void {
    this.check("cuStreamSynchronize", this.raw.cuStreamSynchronize(stream));
  }

  /** Makes the stream's later work wait for the event. */
  streamWaitEvent(stream: CuStream, event: CuEvent): void {
    this.check("cuStreamWaitEvent", this.raw.cuStreamWaitEvent(stream, event, 0));
  }

  /** Creates an event, with `CUevent_flags`. */
  eventCreate(flags = 0): CuEvent {
    return this.#word("cuEventCreate", this.raw.cuEventCreate(this.#out, flags));
  }

  /** Destroys an event. */
  eventDestroy(event: CuEvent): void {
    this.check("cuEventDestroy", this.raw.cuEventDestroy(event));
  }

  /** Makes the event stand for all the work that the stream has so far. */
  eventRecord(event: CuEvent, stream: CuStream): void {
    this.check("cuEventRecord", this.raw.cuEventRecord(event, stream));
  }

  /** Whether the event's work is done. It does not wait. */
  eventQuery(event: CuEvent): boolean {
    return this.#ready("cuEventQuery", this.raw.cuEventQuery(event));
  }

  /** Blocks until the event's work is done. */
  eventSynchronize(event: CuEvent): void {
    this.check("cuEventSynchronize", this.raw.cuEventSynchronize(event));
  }

  /** In milliseconds. */
  eventElapsedTime(start: CuEvent, end: CuEvent): number {
    const elapsed = new Float32Array(1);
    this.check("cuEventElapsedTime", this.raw.cuEventElapsedTime(elapsed, start, end));
    return elapsed[0] as number;
  }

  /** `args` holds the kernel's arguments, laid out as a C struct. */
  launchKernel(kernel: CuFunction, shape: LaunchShape, args: Uint8Array, stream: CuStream): void {
    const { blocks, threads, sharedBytes = 0 } = shape;
    if (args.length > 0) this.#arguments.set(args);
    this.#argumentSize[0] = args.length;
    const extra = args.length > 0 ? this.#launchExtra : null;
    this.check(
      "cuLaunchKernel",
      this.raw.cuLaunchKernel(
        kernel,
        blocks[0],
        blocks[1],
        blocks[2],
        threads[0],
        threads[1],
        threads[2],
        sharedBytes,
        stream,
        null,
        extra,
      ),
    );
  }

  #int(call: keyof Functions, status: number): number {
    this.check(call, status);
    return this.#outInt[0] as number;
  }

  #word<Word extends bigint = bigint>(call: keyof Functions, status: number): Word {
    this.check(call, status);
    return this.#out[0] as Word;
  }

  #ready(call: keyof Functions, status: number): boolean {
    if (status === CUresult.CUDA_ERROR_NOT_READY) return false;
    this.check(call, status);
    return true;
  }

  #text(call: "cuDeviceGetName" | "cuDeviceGetPCIBusId", device: number): string {
    const bytes = Buffer.alloc(256);
    this.check(call, this.raw[call](bytes, bytes.length - 1, device));
    return bytes.toString("utf8", 0, bytes.indexOf(0));
  }
}
