import type { BlockState, Spans, Trace } from "@gpu/emulator";

/** The load that first read an undefined value. It stays with the value through every copy. */
export interface Origin {
  readonly block: BlockState;
  /** The thread's number in the block. */
  readonly thread: number;
  readonly trace: Trace;
  readonly space: Spans["space"];
  /** The first byte that had not been written. */
  readonly address: number;
  /** How many bytes the thread loaded. */
  readonly bytes: number;
  /** Set once the value has turned out to be one that correct code may branch on. */
  isExcused?: true;
}
