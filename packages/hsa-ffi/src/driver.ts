/** The one question that goes straight to Linux's driver (KFD), since the runtime does not pass on its answer. */
import { closeSync, openSync } from "node:fs";
import { libc } from "./libc.ts";

/** From linux/kfd_ioctl.h, with `struct kfd_ioctl_get_available_memory_args`. */
const AMDKFD_IOC_AVAILABLE_MEMORY = 0xc010_4b23;
const ARGUMENTS = { size: 16, available: 0, gpuId: 8 };

/** The bytes that the driver would still allocate on a GPU. An old driver does not tell, and WSL has no such driver. */
export function unallocatedMemory(gpuId: number): number | undefined {
  let driver: number;
  try {
    driver = openSync("/dev/kfd", "r+");
  } catch {
    return undefined;
  }
  const args = Buffer.alloc(ARGUMENTS.size);
  args.writeUInt32LE(gpuId, ARGUMENTS.gpuId);
  const status = libc().ioctl(driver, AMDKFD_IOC_AVAILABLE_MEMORY, args);
  closeSync(driver);
  return status === 0 ? Number(args.readBigUInt64LE(ARGUMENTS.available)) : undefined;
}
