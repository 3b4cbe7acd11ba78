import type { Exchange } from "../exchange.ts";
import type { KnownCall } from "../opcodes.ts";
import type { Port } from "../port.ts";
import type { Ending, FileSystem, Heap, System } from "./host.ts";
import type { Output } from "./output.ts";
import type { StreamTable } from "./stream-table.ts";
import type { WriteBehind } from "./writers.ts";

/** What the calls of one program share. */
export interface Context {
  readonly files: FileSystem | undefined;
  readonly system: System | undefined;
  readonly heap: Heap | undefined;
  readonly output: Output;
  readonly streams: StreamTable;
  readonly writeBehind: WriteBehind;
  readonly nullPointer: string;
  end(ending: Ending): void;
}

/** A handler that is given its context. As none is a closure, their optimised code serves every later run too. */
export type Call = ((port: Port, context: Context) => Exchange) | ((port: Port, context: Context) => void);

export type CallTable = Partial<Record<KnownCall, Call>>;

/** A copy of a C string, less its NUL and whatever follows. */
export function beforeNul(bytes: Uint8Array): Uint8Array {
  const nul = bytes.indexOf(0);
  return bytes.slice(0, nul < 0 ? bytes.length : nul);
}
