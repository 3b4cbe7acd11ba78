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
  | "PROTOCOL"
  | "WRONG_TARGET";

/** A failure of the loader, as opposed to one of the program that it runs. */
export class LoaderError extends Error {
  override readonly name = "LoaderError";
  readonly code: LoaderErrorCode;

  constructor(code: LoaderErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
