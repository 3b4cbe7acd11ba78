import type { BackendEntry } from "../../device/device.ts";
import { exists, LINUX_NODE, WSL_NODE } from "./driver-nodes.ts";

export const entry: BackendEntry = {
  name: "hsa",
  vendor: "amd",
  mayBePresent: () => [LINUX_NODE, WSL_NODE].some(exists),
  load: async () => (await import("./index.ts")).backend,
};
