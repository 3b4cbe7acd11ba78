import type { BackendEntry } from "../../device/device.ts";

export const entry: BackendEntry = {
  name: "cuda",
  vendor: "nvidia",
  load: async () => (await import("./index.ts")).backend,
};
