/// <reference lib="esnext.disposable" preserve="true" />
export type { Fault } from "./diagnose/report.ts";
export type { Dispatch, DispatchStatus } from "./dispatch.ts";
export { EmulatorError, type EmulatorErrorCode } from "./error.ts";
export { CLOCK_FREQUENCY } from "./execute/core.ts";
export { type Dim3, type DispatchRequest, LIMITS } from "./execute/plan.ts";
export { EMULATED_TARGETS, generationOf } from "./isa/index.ts";
export type { LaunchOptions } from "./load/launch.ts";
export type { Kernel, Program } from "./load/program.ts";
export { Machine, type MachineOptions } from "./machine.ts";
export type { AddressSpace } from "./memory/address-space.ts";
