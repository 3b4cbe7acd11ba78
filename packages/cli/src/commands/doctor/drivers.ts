import type { BackendListing } from "@gpu/loader";
import { attempt, type Finding, note, problem } from "./finding.ts";
import type { Machine } from "./machine.ts";

interface Vendor {
  readonly name: string;
  readonly pciId: string;
  /** The file without which there is no kernel driver. */
  readonly driverFile: RegExp;
  readonly deviceFiles: RegExp;
  readonly driverRemedy: string;
}

const VENDORS: Readonly<Record<NonNullable<BackendListing["vendor"]>, Vendor>> = {
  nvidia: {
    name: "NVIDIA",
    pciId: "0x10de",
    driverFile: /^nvidiactl$/,
    deviceFiles: /^nvidia(ctl|-uvm|\d+)$/,
    driverRemedy: "Install NVIDIA's driver; for a container, pass --gpus all",
  },
  amd: {
    name: "AMD",
    pciId: "0x1002",
    driverFile: /^kfd$/,
    deviceFiles: /^(kfd|dri\/renderD\d+)$/,
    driverRemedy: "Load the amdgpu kernel module; for a container, pass --device /dev/kfd --device /dev/dri",
  },
};

/** Checks the way from a vendor's card to its runtime: kernel driver, device files, library. */
export async function checkDriver(
  { backend, vendor: vendorName, devices, error, describeDriver }: BackendListing,
  machine: Machine,
): Promise<Finding[]> {
  const vendor = vendorName && VENDORS[vendorName];
  if (!vendor) return [];
  const hasDriver = machine.deviceFiles(vendor.driverFile).length > 0;
  if (devices.length === 0 && !hasDriver) {
    // WSL shows every vendor's GPU as this one file, so only the runtime can tell whose it is.
    if (error && machine.deviceFiles(/^dxg$/).length > 0) return [note(backend, error.message)];
    if (!machine.hasGpuOf(vendor.pciId)) return [note(backend, `there is no ${vendor.name} GPU`)];
    return [
      problem(
        backend,
        `there is an ${vendor.name} GPU, but no device file of its driver`,
        vendor.driverRemedy,
      ),
    ];
  }
  const files = machine.deviceFiles(vendor.deviceFiles).map((path) => machine.checkAccess(path));
  if (describeDriver) return [...files, await attempt(backend, describeDriver)];
  if (devices.length > 0) return files;
  return [...files, problem(backend, error?.message ?? "the driver is there, but lists no GPU")];
}
