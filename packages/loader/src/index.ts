/// <reference types="node" preserve="true" />
// This comes first because it defines `Symbol.dispose` where that is missing, which our classes need as they load.
import "@gpu/rpc";

export {
  type CheckName,
  type CheckOptions,
  type CheckResults,
  type CheckSelection,
  type Coverage,
  describeFinding,
  describeFindings,
  describeProfile,
  type Finding,
  formatLcov,
  formatSpeedscope,
  hottestLines,
  mergeCoverage,
  mergeProfiles,
  type Profile,
} from "@gpu/check/report";
export { type Exchange, type Handler, type Handlers, type Port, wait } from "@gpu/rpc";
export { type CallingLane, cHeader, type HostFunction, hostCall, waveHostCall } from "@gpu/rpc/calls";
export { type FileSystem, MemoryFileSystem } from "@gpu/rpc/libc";
export { type Destination, defaultArchs, mayHaveAmdGpu } from "./backends/default-archs.ts";
export {
  type BackendListing,
  type DeviceOptions,
  type ListOptions,
  listDevices,
  type OpenOptions,
  openDevice,
} from "./backends/open-device.ts";
export { emulatorRefusals, type Refusal } from "./backends/registry.ts";
export { ArenaHeap } from "./device/arena-heap.ts";
export {
  type Address,
  type Allocation,
  addressAt,
  type Backend,
  type BackendEntry,
  type BackendName,
  type BackendNames,
  type CheckedHeap,
  type Device,
  type DeviceInfo,
  type Dim3,
  type EmulatorOptions,
  type Fault,
  type Grid,
  type Heap,
  type Kernel,
  type KernelResources,
  type Launch,
  type LaunchStatus,
  type LoadOptions,
  type Locations,
  type MemoryKind,
  type Module,
  type Region,
  type SourceFrame,
  type StackFrame,
  type Stall,
  type Symbolizer,
  type ThreadLocation,
} from "./device/device.ts";
export type { DeviceArray, Place, TypedArray, TypedArrayClass } from "./device/device-array.ts";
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
export type { Copy, OpenDevice, WatchedDevice } from "./observe/open-device.ts";
export type { Bytes } from "./options.ts";
export type { Outcome, ProgramFault } from "./outcome.ts";
export type { ArrayArgument } from "./run/array-arguments.ts";
export type { RunResult } from "./run/captured-output.ts";
export { type CompileKernelsOptions, compileKernels } from "./run/compile-kernels.ts";
export { type Dialect, detectDialect } from "./run/dialect.ts";
export { type HostOptions, inherit } from "./run/host.ts";
export type { ImageSource } from "./run/images.ts";
export type { KernelArgument } from "./run/kernel-arguments.ts";
export type { KernelCall, RunArgument } from "./run/kernel-plan.ts";
export { type Kernels, type KernelsOptions, type LaunchOptions, loadKernels } from "./run/kernels.ts";
export type { RejectOptions } from "./run/rejection.ts";
export { type RunOptions, run } from "./run/run.ts";
export { isScalarType, type Scalar, type ScalarType } from "./run/scalars.ts";
export { type SelfTestOptions, selfTest } from "./run/self-test.ts";
