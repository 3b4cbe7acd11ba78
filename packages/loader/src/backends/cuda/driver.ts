import { CudaError, CudaLibraryError, Driver, Library } from "@gpu/cuda-ffi";
import { LoaderError, type LoaderErrorCode } from "../../errors.ts";

const CODES: Readonly<Record<string, LoaderErrorCode>> = {
  CUDA_ERROR_OUT_OF_MEMORY: "OUT_OF_MEMORY",
  CUDA_ERROR_NO_DEVICE: "NO_DEVICE",
  CUDA_ERROR_NO_BINARY_FOR_GPU: "WRONG_TARGET",
  CUDA_ERROR_INVALID_IMAGE: "BAD_IMAGE",
  CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES: "BAD_GRID",
};

/** The library is held here so that it stays loaded between `startDriver` and `cudaDriver`. */
let library: Library | undefined;
let opened: Driver | undefined;

/** `cuInit` takes a tenth of a second. This has another thread call it, after which `cudaDriver` returns at once. */
export function startDriver(exclusive = false): Promise<void> | undefined {
  if (opened) return undefined;
  prepareEnvironment(exclusive);
  const initialise = async () => {
    library ??= Library.open();
    await library.inBackground("cuInit", 0);
  };
  // `cudaDriver` meets the same failure, and explains it.
  return initialise().catch(() => {});
}

export function cudaDriver(exclusive = false): Driver {
  prepareEnvironment(exclusive);
  try {
    opened ??= new Driver(library);
    return opened;
  } catch (cause) {
    if (cause instanceof CudaLibraryError) {
      throw new LoaderError(
        "NO_DRIVER",
        `${cause.message}. Install it, or set GPU_CUDA_LIBRARY to its path`,
        { cause },
      );
    }
    if (!(cause instanceof CudaError)) throw cause;
    const code = cause.code === "CUDA_ERROR_NO_DEVICE" ? "NO_DEVICE" : "NO_DRIVER";
    throw new LoaderError(code, `${cause.message}. Check nvidia-smi and CUDA_VISIBLE_DEVICES`, { cause });
  }
}

/** Whether the driver refused one of a call's arguments. */
export function isInvalidValue(error: unknown): boolean {
  const cause = error instanceof LoaderError ? error.cause : undefined;
  return cause instanceof CudaError && cause.code === "CUDA_ERROR_INVALID_VALUE";
}

export function toLoaderError(error: unknown): unknown {
  if (!(error instanceof CudaError || error instanceof CudaLibraryError)) return error;
  return new LoaderError(CODES[error.code] ?? "DRIVER_FAILURE", error.message, { cause: error });
}

function prepareEnvironment(exclusive: boolean): void {
  // One kernel runs at a time, and the driver starts a third faster with one work queue than with its usual eight.
  if (exclusive) process.env.CUDA_DEVICE_MAX_CONNECTIONS ??= "1";
  keepLaunchesAsynchronous();
}

/**
 * A launch that waited for its kernel would deadlock at the first host call, which this thread must serve. The
 * variable goes for good, because the driver can read it long after it has started.
 */
function keepLaunchesAsynchronous(): void {
  const setting = process.env.CUDA_LAUNCH_BLOCKING;
  if (!setting || setting === "0") return;
  if (!process.getBuiltinModule("node:worker_threads").isMainThread) {
    const problem =
      "CUDA_LAUNCH_BLOCKING would deadlock host calls, and a Worker cannot hide it from the driver";
    throw new LoaderError("DRIVER_FAILURE", `${problem}; unset it`);
  }
  delete process.env.CUDA_LAUNCH_BLOCKING;
}
