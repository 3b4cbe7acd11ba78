import { closeSync, openSync } from "node:fs";
import type { BackendEntry } from "../../device/device.ts";

/** Under WSL the GPU appears as `/dev/dxg`. */
const DRIVER_NODES = ["/dev/kfd", "/dev/dxg"];

export const entry: BackendEntry = {
  name: "hsa",
  vendor: "amd",
  mayBePresent: () => DRIVER_NODES.some(exists),
  load: async () => (await import("./index.ts")).backend,
};

/** A node that we may not open counts, so that the back end gets to say what is wrong. */
function exists(node: string): boolean {
  try {
    closeSync(openSync(node, "r+"));
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ENOENT";
  }
}
