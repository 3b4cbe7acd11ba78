/** The program's calls, as the code that answers them sees them. */

import * as hsa from "../../generated/constants.ts";

/** One call of an HSA function. The C file that forwards it says which arguments it passes on. */
export interface Call {
  readonly name: string;
  /** Handles, addresses and sizes are exact as numbers. */
  readonly args: readonly [number, number, number, number, number, number, number];
  /** The same arguments, for those that are any 64 bits of the program's. */
  readonly exact: readonly [bigint, bigint, bigint, bigint, bigint, bigint, bigint];
  readonly input: Buffer;
}

/** Returns the call's output, if it has any. It throws {@link StatusError} for any status but success. */
export type Handler = ((call: Call) => Uint8Array) | ((call: Call) => void);

/** The handlers for some calls, by the names of the C functions that make them. */
export type Handlers = Readonly<Record<string, Handler>>;

/** Ends a call with a status. A message goes to the program's stderr, so give one only where the status says too little. */
export class StatusError extends Error {
  readonly status: number;

  constructor(status: number, message?: string) {
    super(message);
    this.status = status;
  }
}

/** Ends the call unless the condition holds. */
export function demand(
  condition: unknown,
  status = hsa.HSA_STATUS_ERROR_INVALID_ARGUMENT,
): asserts condition {
  if (!condition) throw new StatusError(status);
}

/** The input of a call that passes an array of 64-bit words. */
export function wordsOf(input: Buffer): number[] {
  return Array.from({ length: input.length / 8 }, (_, at) => Number(input.readBigUInt64LE(8 * at)));
}
