/// <reference types="node" preserve="true" />
export { type Exchange, type Handler, type Handlers, type Port, wait } from "@gpu/rpc";
export { cHeader, type HostFunction, hostCall, waveHostCall } from "@gpu/rpc/calls";
export { type FileSystem, MemoryFileSystem } from "@gpu/rpc/libc";
export { type BackendListing, listDevices, type OpenOptions, openDevice } from "./backends/open-device.ts";
export {
  type Address,
  type Allocation,
  addressAt,
  type BackendName,
  type Device,
  type DeviceInfo,
  type Dim3,
  type Fault,
  type Grid,
  type Heap,
  type Kernel,
  type KernelResources,
  type Launch,
  type LaunchStatus,
  type LoadOptions,
  type MemoryKind,
  type Module,
  type Region,
} from "./device/device.ts";
export type { Extent, GridOptions } from "./device/grid.ts";
export { LoaderError, type LoaderErrorCode } from "./errors.ts";
export type { HostCall, RunObserver, RunSummary } from "./observe/events.ts";
export {
  type MemoryBlock,
  type MemoryEvent,
  type MemoryListener,
  MemoryMap,
  type MemoryType,
} from "./observe/memory-map.ts";
export type { Copy, WatchedDevice } from "./observe/watched-device.ts";
export { type Dialect, detectDialect } from "./run/dialect.ts";
export { type HostOptions, inherit, type RunResult } from "./run/host.ts";
export type { ImageSource } from "./run/images.ts";
export { isScalarType, type KernelArgument, type Scalar, type ScalarType } from "./run/kernel-arguments.ts";
export type { KernelCall, RunArgument } from "./run/kernel-plan.ts";
export { type Kernels, type KernelsOptions, type LaunchOptions, loadKernels } from "./run/kernels.ts";
export type { Outcome } from "./run/outcome.ts";
export { type RunOptions, run } from "./run/run.ts";
