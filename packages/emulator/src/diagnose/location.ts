/** Where a thread is, as data. */

import type { Dim3 } from "../grid.ts";

/** One function on a thread's call stack. */
export interface StackFrame {
  /** In every frame but the innermost, this is the address of the call. */
  readonly pc: bigint;
  /** The demangled name. */
  readonly function?: string | undefined;
  /** Bytes from the function's start to `pc`, or from the image's start if no function is known. */
  readonly offset?: number | undefined;
  /** The source position is known only for code that has debug information. */
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  /** Whether the compiler inlined this function into the next frame's. */
  readonly inlined: boolean;
}

/** A thread, and its backtrace. */
export interface ThreadLocation {
  readonly kernel: string;
  readonly block: Dim3;
  readonly thread: Dim3;
  /** The innermost frame comes first. */
  readonly frames: readonly StackFrame[];
  /** In a deep recursion, this many callers of the innermost function are missing from `frames`. */
  readonly unrecordedCalls?: number;
}
