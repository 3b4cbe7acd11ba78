import type { Finding } from "@gpu/check/report";
import type { Outcome } from "./outcome.ts";

/** The stable name of each kind of `LoaderError`. Every back end gives the same one for the same mistake. */
export type LoaderErrorCode =
  | "BAD_ARGUMENT"
  | "BAD_GRID"
  | "BAD_IMAGE"
  | "DEVICE_LOST"
  | "DRIVER_FAILURE"
  | "NO_DEVICE"
  | "NO_DRIVER"
  | "NO_KERNEL"
  | "NOT_EMULATED"
  | "OUT_OF_MEMORY"
  | "OUTPUT_FAILED"
  | "PROGRAM_FAILED"
  | "PROTOCOL"
  | "WRONG_TARGET";

/** Says that a program could not be run, or not to its end. A message names an option in backticks, as `stackSize`. */
export class LoaderError extends Error {
  override readonly name = "LoaderError";
  readonly code: LoaderErrorCode;
  /** This is set if the program is to blame, as for a bad `free` or under `reject`. It tells how a host program would have ended. */
  declare readonly outcome?: Outcome;
  /** On a device that checks, this is what the checks had found when the error came. */
  declare readonly findings?: readonly Finding[];
  /** These hold the output that had been captured, if the program had started. */
  declare readonly stdout?: Buffer;
  declare readonly stderr?: Buffer;

  constructor(
    code: LoaderErrorCode,
    message: string,
    options?: ErrorOptions & { readonly outcome?: Outcome },
  ) {
    super(message, options);
    this.code = code;
    if (options?.outcome) this.outcome = options.outcome;
  }
}

export function hasCode(error: unknown, ...codes: LoaderErrorCode[]): error is LoaderError {
  return error instanceof LoaderError && codes.includes(error.code);
}
