/** The only file outside the back ends' folders that knows of them. */

import type { BackendEntry } from "../device/device.ts";
import { entry as cuda } from "./cuda/entry.ts";
import { entry as emulator } from "./emulator/entry.ts";
import { entry as hsa } from "./hsa/entry.ts";

export { emulatorRefusals, type Refusal } from "./emulator/entry.ts";

/** An image goes to the first of these that can run it. */
export const BUILT_IN_BACKENDS: readonly BackendEntry[] = [cuda, hsa, emulator];
