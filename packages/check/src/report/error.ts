/** The stable name of each way in which a check can fail to run. */
export type CheckErrorCode = "BAD_ARGUMENT" | "BAD_SUPPRESSIONS" | "OUT_OF_MEMORY";

/** A request that the checker cannot meet. What is wrong with a program is a `Finding` instead. */
export class CheckError extends Error {
  override readonly name = "CheckError";
  readonly code: CheckErrorCode;

  constructor(code: CheckErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
