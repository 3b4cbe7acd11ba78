/** Chooses the GPU to compile for when the user names none. */

import type { Language } from "@gpu/toolchain";
import { type ListOptions, openDeviceFor } from "./open-device.ts";
import { BUILT_IN_BACKENDS } from "./registry.ts";

/** Every release of HIP knows this GPU, and it is the emulator's default. */
const USUAL_ARCH = "gfx1030";

/** Only this generation's machine code shows the scope of every atomic and fence, so a check finds most on it. */
const REVEALING_ARCH = "gfx1201";

/** Where a program is going to run. */
export interface Destination extends ListOptions {
  /** Whether it will run under the checks. */
  readonly isChecked?: boolean | undefined;
  /** With a seed it will run on the emulator. */
  readonly seed?: number | undefined;
}

/** The GPUs to compile for, best first. `findSupport` of `@gpu/toolchain` picks the first that can be built for. */
export async function defaultArchs(
  language: Language,
  { device, backends, seed, isChecked }: Destination = {},
): Promise<[string, ...string[]]> {
  if (isChecked) return [REVEALING_ARCH, USUAL_ARCH];
  using opened = await openDeviceFor([], { device, backends, seed });
  const { target, emulated } = opened.info;
  const isNamed = Boolean(device ?? process.env.GPU_DEVICE);
  // CUDA source is built only to be tested, so it always gets the target that suits checks.
  if (language === "cuda" && (emulated || !(isNamed || /^gfx1\d/.test(target))))
    return [REVEALING_ARCH, USUAL_ARCH];
  const needsAmd = language !== "c" && language !== "c++";
  return needsAmd && !isNamed && opened.origin?.vendor !== "amd" ? [USUAL_ARCH] : [target];
}

/** Whether this machine has an AMD GPU's device file. No driver is loaded to find out. */
export function mayHaveAmdGpu(): boolean {
  return BUILT_IN_BACKENDS.some(
    (entry) => !entry.emulated && entry.vendor === "amd" && entry.mayBePresent?.() !== false,
  );
}
