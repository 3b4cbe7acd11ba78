/** What the runtime's reports mean for a run: a fault of the program, or a failure of the loader. */
import { constants as c, type HsaError, type SystemEvent } from "@gpu/hsa-ffi";
import type { Fault } from "../../device/device.ts";
import { LoaderError } from "../../errors.ts";
import { driverFailure, hex } from "./errors.ts";

export function fromQueueError(error: HsaError, kernel: string): Fault | LoaderError {
  switch (error.code) {
    case "HSA_STATUS_ERROR_EXCEPTION":
      return { kind: "trap", message: `trap in ${kernel}` };
    case "HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION":
      return { kind: "trap", message: `illegal instruction in ${kernel}` };
    case "HSA_STATUS_ERROR_MEMORY_FAULT":
    case "HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION":
      return { kind: "memory", message: `memory fault in ${kernel}: a wild address, or a stack overflow` };
    case "HSA_STATUS_ERROR_OUT_OF_RESOURCES":
      return new LoaderError(
        "OUT_OF_MEMORY",
        `the GPU has no memory for the stacks of ${kernel}; ask for a smaller stack or fewer threads`,
        { cause: error },
      );
    default:
      return driverFailure(`run ${kernel}`, error);
  }
}

const REASONS = [
  [c.HSA_AMD_MEMORY_FAULT_PAGE_NOT_PRESENT, "is not mapped"],
  [c.HSA_AMD_MEMORY_FAULT_READ_ONLY, "is read-only"],
  [c.HSA_AMD_MEMORY_FAULT_NX, "is not executable"],
  [c.HSA_AMD_MEMORY_FAULT_HOST_ONLY, "is for the host alone"],
  [c.HSA_AMD_MEMORY_FAULT_DRAMECC | c.HSA_AMD_MEMORY_FAULT_SRAMECC, "has an uncorrectable ECC error"],
] as const;

export function fromSystemEvent(event: SystemEvent, kernel: string): Fault | LoaderError {
  if (event.type !== "memory fault") {
    const what = event.type === "reset" ? "was reset" : "reported a hardware error";
    return new LoaderError(
      "DEVICE_LOST",
      `the GPU ${what} while it ran ${kernel}; see the kernel log (dmesg)`,
    );
  }
  const reason = REASONS.find(([bits]) => event.reasons & bits)?.[1] ?? "cannot be accessed";
  return {
    kind: "memory",
    address: event.address,
    message: `memory fault in ${kernel}: the page at ${hex(event.address)} ${reason}`,
  };
}

/** Explains a GPU that has stopped with no report from the runtime. */
export function fromSilence(kernel: string): Fault {
  return { kind: "memory", message: `the driver stopped ${kernel}, as it does after a memory fault` };
}
