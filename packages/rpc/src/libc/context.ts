import type { KnownCall } from "../opcodes.ts";
import type { Handler } from "../server.ts";
import type { Ending, Host } from "./host.ts";
import type { Output } from "./output.ts";
import type { StreamTable } from "./stream-table.ts";

/** What the handlers of one program share. */
export interface Context {
  readonly host: Host;
  readonly output: Output;
  readonly streams: StreamTable;
  end(ending: Ending): void;
}

export type CallTable = Partial<Record<KnownCall, Handler>>;

/** A copy of a C string, less its NUL and whatever follows. */
export function beforeNul(bytes: Uint8Array): Uint8Array {
  const nul = bytes.indexOf(0);
  return bytes.slice(0, nul < 0 ? bytes.length : nul);
}
