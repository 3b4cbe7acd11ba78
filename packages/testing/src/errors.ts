/** The stable name of each kind of `TestingError`. */
export type TestingErrorCode = "BAD_ARGUMENT" | "BAD_MANIFEST" | "NO_PROCESS" | "NO_TESTS";

/** A reason why a suite cannot be run, as opposed to a test that fails. */
export class TestingError extends Error {
  override readonly name = "TestingError";
  readonly code: TestingErrorCode;

  constructor(code: TestingErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
