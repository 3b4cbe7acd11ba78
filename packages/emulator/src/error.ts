/** The stable name of each kind of `EmulatorError`. */
export type EmulatorErrorCode =
  | "BAD_ARGUMENT"
  | "BAD_DISPATCH"
  | "BAD_IMAGE"
  | "NOT_EMULATED"
  | "OUT_OF_MEMORY"
  | "STOPPED"
  | "UNSUPPORTED_TARGET";

/** A request that the emulator cannot meet. What goes wrong inside a kernel is a `Fault` instead. */
export class EmulatorError extends Error {
  override readonly name = "EmulatorError";
  readonly code: EmulatorErrorCode;

  constructor(code: EmulatorErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
