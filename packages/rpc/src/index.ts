// This must come first, before any class that can be disposed of.
import "./disposal.ts";

export { Client, type ClientOptions, type ClientPort, type SlotVisitor } from "./client.ts";
export { type Caller, RpcError, type RpcErrorCode, type RpcErrorDetails } from "./errors.ts";
export { type Awaitable, type Exchange, wait } from "./exchange.ts";
export { bufferSize, clientMailboxes, encodeClient, type Protocol, protocols, type Shape } from "./layout.ts";
export { type LibcCall, libcOpcode, opcodeName } from "./opcodes.ts";
export type { Port } from "./port.ts";
export {
  type CallObserver,
  type Handler,
  type Handlers,
  type PendingCall,
  Server,
  type ServerOptions,
} from "./server.ts";
export type { LaneStrings } from "./strings.ts";
