import type { BackendEntry } from "../../device/device.ts";

export const entry: BackendEntry = {
  name: "emulator",
  vendor: "amd",
  emulated: true,
  load: async () => (await import("./index.ts")).backend,
};
