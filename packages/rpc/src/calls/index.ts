export {
  type CallingLane,
  declaredNameOf,
  type HostFunction,
  handlersOf,
  hostCall,
  waveHostCall,
} from "./declare.ts";
export { declaredClient } from "./device-client.ts";
export { cHeader } from "./header.ts";
export type { Signature, ValueType } from "./types.ts";
