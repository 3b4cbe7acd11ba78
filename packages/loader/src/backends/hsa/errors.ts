/** Turns the runtime's errors into the loader's, with a remedy where one is known. */
import { HsaError } from "@gpu/hsa-ffi";
import { LoaderError } from "../../errors.ts";
import { exists, LINUX_NODE, openError, WSL_NODE } from "./driver-nodes.ts";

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
      ? `${cause.message}. Install ROCm's runtime (amdrocm-runtime, hsa-rocr before ROCm 7.14, ` +
        "or libhsa-runtime64-1 on Debian and Ubuntu), or set ROCM_PATH or GPU_HSA_LIBRARY to where it is"
      : (driverProblem() ??
        `the HSA runtime did not start (${cause.message}). Check that rocminfo lists the GPU`);
  return new LoaderError("NO_DRIVER", reason, { cause });
}

function driverProblem(): string | undefined {
  const code = openError(LINUX_NODE);
  if (code === undefined) return undefined;
  if (code === "EACCES" || code === "EPERM") {
    return (
      `no permission to use AMD's GPU driver (${LINUX_NODE}). ` +
      "Join the groups render and video (sudo usermod -aG render,video $USER), then log in again"
    );
  }
  if (code === "ENOENT" && exists(WSL_NODE)) {
    return (
      `the HSA runtime did not start on WSL's GPU (${WSL_NODE}). Install AMD's Windows driver and librocdxg, ` +
      "and before ROCm 7.13 set HSA_ENABLE_DXG_DETECTION=1"
    );
  }
  return (
    `AMD's GPU driver is not available (${LINUX_NODE}: ${code}). ` +
    `Load the amdgpu kernel module; in a container, pass in ${LINUX_NODE} and /dev/dri`
  );
}

export function hex(address: bigint): string {
  return `0x${address.toString(16)}`;
}
