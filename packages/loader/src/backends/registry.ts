import { closeSync, openSync } from "node:fs";
import type { Image } from "@gpu/codeobject";
import type { Backend, BackendName } from "../device/device.ts";

interface Entry {
  readonly vendor: Image["vendor"];
  /** A cheap look that spares loading a driver which cannot work. */
  mayBePresent(): boolean;
  /** A back end and its driver are imported only when an image needs them. */
  load(): Promise<{ backend: Backend }>;
}

/** For each vendor, in order of preference. */
export const BACKENDS: Readonly<Record<BackendName, Entry>> = {
  cuda: { vendor: "nvidia", mayBePresent: () => true, load: () => import("./cuda/index.ts") },
  hsa: { vendor: "amd", mayBePresent: hasAmdDriver, load: () => import("./hsa/index.ts") },
  emulator: { vendor: "amd", mayBePresent: () => true, load: () => import("./emulator/index.ts") },
};

export const BACKEND_NAMES = Object.keys(BACKENDS) as BackendName[];

/** The second is WSL's. A file that we may not open counts, so that the back end gets to say what is wrong. */
function hasAmdDriver(): boolean {
  return ["/dev/kfd", "/dev/dxg"].some((path) => {
    try {
      closeSync(openSync(path, "r+"));
      return true;
    } catch (error) {
      return (error as NodeJS.ErrnoException).code !== "ENOENT";
    }
  });
}
