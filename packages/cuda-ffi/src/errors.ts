/** A call that the driver refused. */
export class CudaError extends Error {
  override readonly name = "CudaError";
  /** The driver's own name for the status, such as `CUDA_ERROR_OUT_OF_MEMORY`. */
  readonly code: string;
  readonly status: number;
  readonly call: string;
  /** The driver's own description of the status. */
  readonly text: string;

  constructor(call: string, status: number, code: string, text: string) {
    super(`${call} failed with ${code}: ${text}`);
    this.code = code;
    this.status = status;
    this.call = call;
    this.text = text;
  }
}

/** The driver's library, or one function of it, is not there. */
export class CudaLibraryError extends Error {
  override readonly name = "CudaLibraryError";
  readonly code: "NO_LIBRARY" | "NO_FUNCTION";

  constructor(code: CudaLibraryError["code"], message: string, options: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
