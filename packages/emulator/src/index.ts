/// <reference lib="esnext.disposable" preserve="true" />
export type { Fault } from "./diagnose/fault.ts";
export type { Inspector } from "./diagnose/inspector.ts";
export type { StackFrame, ThreadLocation } from "./diagnose/location.ts";
export type { Stall } from "./diagnose/observer.ts";
export type { Report } from "./diagnose/report.ts";
export type { Symbolizer } from "./diagnose/source.ts";
export type { LoadedImage } from "./diagnose/symbols.ts";
export type { Dispatch, DispatchStatus } from "./dispatch.ts";
export { EmulatorError, type EmulatorErrorCode } from "./error.ts";
export { CLOCK_FREQUENCY } from "./execute/core.ts";
export { type DispatchRequest, LIMITS, ldsBytesOf } from "./execute/plan.ts";
export type { Dim3 } from "./grid.ts";
export type {
  Counter,
  Fence,
  Generation,
  Instruction,
  MemoryInstruction,
  Operand,
  Scope,
  Traffic,
} from "./isa/index.ts";
export { EMULATED_TARGETS, generationOf } from "./isa/index.ts";
export type { LaunchOptions } from "./load/launch.ts";
export type { Kernel, LoadOptions, Program } from "./load/program.ts";
export { Machine, type MachineOptions } from "./machine.ts";
export type { AddressSpace, NearBlock, NearBlocks } from "./memory/address-space.ts";
export type { ForeignMemory, ForeignMemorySource } from "./memory/foreign.ts";
export type { Heap } from "./memory/heap.ts";
export type { Access, Place, WaveProbe, WaveState } from "./probe.ts";
export type { AllocationOptions, Probe } from "./probes.ts";
export { type Refusal, refusalsIn } from "./refusals.ts";
export {
  type AccessOperands,
  type Completion,
  Register,
  type RegisterBits,
  type Rehearsal,
  type Run,
  type RunWatcher,
  type Step,
  type Stretch,
} from "./trace/run.ts";
export { accessOperandsOf } from "./trace/steps.ts";
export type * from "./watch.ts";
