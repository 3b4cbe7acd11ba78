/** The stable name of each kind of `ToolchainError`. */
export type ToolchainErrorCode =
  | "BAD_ARGUMENT"
  | "BAD_SOURCE"
  | "BAD_TARGET"
  | "NO_CACHE"
  | "NO_CLANG"
  | "NO_SOURCE"
  | "NO_TOOL"
  | "TOOL_FAILED";

/** Says that something could not be built, and what to do about it. */
export class ToolchainError extends Error {
  override readonly name = "ToolchainError";
  readonly code: ToolchainErrorCode;

  constructor(code: ToolchainErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function noCacheError(problem: string, cause: unknown): ToolchainError {
  return new ToolchainError("NO_CACHE", `${problem}. Set GPU_CACHE_DIR to a folder that you can write.`, {
    cause,
  });
}
