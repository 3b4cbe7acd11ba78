/// <reference types="node" preserve="true" />
// This comes first because it defines `Symbol.dispose` where that is missing, which our classes need as they load.
import "@gpu/rpc";

export { VirtualHsaError, type VirtualHsaErrorCode } from "./error.ts";
export type { NativeLibrary } from "./installation.ts";
export { isUnderExec, variablesForGpu } from "./launch/environment.ts";
export { type ExecResult, exec } from "./launch/exec.ts";
export type { GpuCode } from "./launch/gpu-code.ts";
export { type HostProgram, readHostProgram } from "./launch/host-program.ts";
export type { GpuProcess } from "./launch/listener.ts";
export type { CommandOptions, ExecOptions, GpuOptions } from "./launch/options.ts";
export { findLibrary } from "./library.ts";
export type * from "./records.ts";
export type { RuntimeSettings } from "./settings.ts";
