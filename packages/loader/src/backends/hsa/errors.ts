import { closeSync, openSync } from "node:fs";
import { HsaError } from "@gpu/hsa-ffi";
import { LoaderError } from "../../errors.ts";

const DRIVER_NODE = "/dev/kfd";

/** Runs `action`, and turns the runtime's errors into the loader's. */
export function attempt<T>(what: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof HsaError ? driverFailure(what, error) : error;
  }
}

export function driverFailure(what: string, cause: HsaError): LoaderError {
  const code = cause.code === "HSA_STATUS_ERROR_OUT_OF_RESOURCES" ? "OUT_OF_MEMORY" : "DRIVER_FAILURE";
  return new LoaderError(code, `cannot ${what}: ${cause.message}`, { cause });
}

/** The runtime gives one status for every reason not to start, so this finds the reason out. */
export function startFailure(cause: HsaError): LoaderError {
  const reason =
    cause.code === "NO_LIBRARY"
      ? `${cause.message}. Install ROCm's runtime (hsa-rocr, or libhsa-runtime64-1 on Debian and Ubuntu), ` +
        "or set ROCM_PATH or GPU_HSA_LIBRARY to where it is"
      : (driverProblem() ??
        `the HSA runtime did not start (${cause.message}). Check that rocminfo lists the GPU`);
  return new LoaderError("NO_DRIVER", reason, { cause });
}

function driverProblem(): string | undefined {
  try {
    closeSync(openSync(DRIVER_NODE, "r+"));
    return undefined;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EACCES" || code === "EPERM") {
      return (
        `no permission to use AMD's GPU driver (${DRIVER_NODE}). ` +
        "Join the groups render and video (sudo usermod -aG render,video $USER), then log in again"
      );
    }
    return (
      `AMD's GPU driver is not available (${DRIVER_NODE}: ${code}). ` +
      `Load the amdgpu kernel module; in a container, pass in ${DRIVER_NODE} and /dev/dri`
    );
  }
}

export function hex(address: bigint): string {
  return `0x${address.toString(16)}`;
}
