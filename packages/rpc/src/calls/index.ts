export { type HostFunction, handlersOf, hostCall, type Signature, waveHostCall } from "./declare.ts";
export { declaredClient } from "./device-client.ts";
export { cHeader } from "./header.ts";
export type { ValueType } from "./types.ts";
