/** The kinds of {@link VirtualHsaError}. They are stable, unlike the messages. */
export type VirtualHsaErrorCode =
  "BAD_ARGUMENT" | "BUILD_FAILED" | "CANNOT_START" | "NO_COMPILER" | "UNSUPPORTED_PLATFORM" | "WRONG_TARGET";

/** Says that a program could not be given a GPU. A message names an option in backticks, as `arch`. */
export class VirtualHsaError extends Error {
  override readonly name = "VirtualHsaError";
  readonly code: VirtualHsaErrorCode;

  constructor(code: VirtualHsaErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
