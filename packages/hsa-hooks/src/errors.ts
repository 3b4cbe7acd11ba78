export type HookErrorCode = "UNSUPPORTED_PLATFORM" | "SEVERAL_RUNTIMES" | "PATCH_REFUSED";

export class HookError extends Error {
  override readonly name = "HookError";
  readonly code: HookErrorCode;

  constructor(code: HookErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
