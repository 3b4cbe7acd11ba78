import * as constants from "./generated/constants.ts";

/** The stable name of each kind of `HsaError`. */
export type HsaErrorCode =
  /** The runtime is not installed, or cannot be loaded. */
  | "NO_LIBRARY"
  /** The installed runtime is too old to have the function. */
  | "NO_FUNCTION"
  /** The thread that hears the runtime's callbacks did not start. */
  | "NO_THREAD"
  /** The name of an `hsa_status_t`. */
  | `HSA_STATUS_${string}`;

/** A call that the runtime refused, or that could not be made. */
export class HsaError extends Error {
  override readonly name = "HsaError";
  readonly code: HsaErrorCode;

  constructor(code: HsaErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The runtime's library, or one function of it, is not there. */
export class HsaLibraryError extends HsaError {
  declare readonly code: "NO_LIBRARY" | "NO_FUNCTION";
}

export function statusName(status: number): HsaErrorCode {
  const known = Object.entries(constants).find(
    ([name, value]) => value === status && name.startsWith("HSA_STATUS_"),
  );
  return (known?.[0] as HsaErrorCode | undefined) ?? `HSA_STATUS_0x${status.toString(16)}`;
}
