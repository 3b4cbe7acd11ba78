import type { BackendEntry } from "../../device/device.ts";

export { emulatorRefusals, type Refusal } from "./refusals.ts";

export const entry: BackendEntry = {
  name: "emulator",
  vendor: "amd",
  emulated: true,
  load: async () => (await import("./index.ts")).backend,
};
