/// <reference types="node" preserve="true" />
export { type Exchange, type Handler, type Handlers, type Port, wait } from "@gpu/rpc";
export { cHeader, type HostFunction, hostCall, waveHostCall } from "@gpu/rpc/calls";
export { type FileSystem, MemoryFileSystem } from "@gpu/rpc/libc";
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
} from "./device.ts";
export { type Dialect, detectDialect } from "./dialect.ts";
export { LoaderError, type LoaderErrorCode } from "./errors.ts";
export type { HostCall, RunObserver, RunSummary } from "./events.ts";
export type { Extent, GridOptions } from "./grid.ts";
export type { ImageSource } from "./images.ts";
export { isScalarType, type KernelArgument, type Scalar, type ScalarType } from "./kernel-arguments.ts";
export { type Kernels, type KernelsOptions, type LaunchOptions, loadKernels } from "./kernels.ts";
export {
  type MemoryBlock,
  type MemoryEvent,
  type MemoryListener,
  MemoryMap,
  type MemoryType,
} from "./memory/memory-map.ts";
export type { Copy, WatchedDevice } from "./memory/watched-device.ts";
export { type BackendListing, listDevices, type OpenOptions, openDevice } from "./open-device.ts";
export type { Outcome } from "./outcome.ts";
export { type HostOptions, inherit, type RunResult } from "./program/host.ts";
export type { KernelCall, RunArgument } from "./program/kernel-plan.ts";
export { type RunOptions, run } from "./run.ts";
