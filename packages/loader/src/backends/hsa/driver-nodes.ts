/** Finds out from the device files whether AMD's driver is there. It loads no native code. */
import { closeSync, openSync } from "node:fs";

export const LINUX_NODE = "/dev/kfd";
/** Under WSL the GPU appears as this file, and Windows has the driver. */
export const WSL_NODE = "/dev/dxg";

/** Returns the code with which opening `node` fails, if it does. */
export function openError(node: string): string | undefined {
  try {
    closeSync(openSync(node, "r+"));
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code;
  }
}

/** A node that we may not open counts, so that the back end gets to say what is wrong. */
export function exists(node: string): boolean {
  return openError(node) !== "ENOENT";
}
