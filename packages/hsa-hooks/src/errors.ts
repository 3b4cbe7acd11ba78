/** The stable name of each kind of `HookError`. */
export type HookErrorCode = "UNSUPPORTED_PLATFORM" | "SEVERAL_RUNTIMES" | "PATCH_REFUSED";

/** Says that the hooks could not be installed. */
export class HookError extends Error {
  override readonly name = "HookError";
  readonly code: HookErrorCode;

  constructor(code: HookErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
