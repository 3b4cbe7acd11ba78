/// <reference types="node" preserve="true" />
/**
 * AMD's HSA runtime (ROCr), on three floors: `Library.raw` is the C API, `Library.checked` throws on
 * a bad status, and `Runtime` leads to objects that own what they create.
 */
export { Agent, type AgentType } from "./agent.ts";
export { HsaError, type HsaErrorCode, HsaLibraryError } from "./error.ts";
export type { Executable, KernelSymbol, Variable } from "./executable.ts";
export * as constants from "./generated/constants.ts";
export type { Functions } from "./generated/functions.ts";
export * as layouts from "./generated/layouts.ts";
export { Library } from "./library.ts";
export { type Allocation, type LockedMemory, type PointerInfo, pointerInfo } from "./memory.ts";
export { hostAddressOf, viewMemory } from "./native.ts";
export { barrierPacket, type Dispatch, dispatchPacket } from "./packets.ts";
export { type MemoryPool, type MemoryType, memoryType } from "./pool.ts";
export type { Queue } from "./queue.ts";
export { type Place, Runtime, type RuntimeOptions } from "./runtime.ts";
export type { Signal } from "./signal.ts";
export type { SystemEvent } from "./system-events.ts";
