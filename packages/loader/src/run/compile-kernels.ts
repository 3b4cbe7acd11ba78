/** Goes from source code to kernels on a device in one step. */

import { selectChecks } from "@gpu/check/report";
import type { Clang, ImageInput } from "@gpu/toolchain";
import { defaultArchs } from "../backends/default-archs.ts";
import {
  checkAgainstOpenDevice,
  DEVICE_RULES,
  type DeviceOptions,
  openDeviceFor,
} from "../backends/open-device.ts";
import { wantsChecker } from "../device/check-options.ts";
import { aBoolean, aString, checkOptions, listOf, must, type Rules } from "../options.ts";
import { readImagesOrThrow } from "./images.ts";
import { KERNELS_RULES, type Kernels, type KernelsOptions, loadImages } from "./kernels.ts";

/** The options of `compileKernels`: how to compile, which device to use, and those of `loadKernels`. */
export interface CompileKernelsOptions extends KernelsOptions, DeviceOptions {
  /** The GPU to compile for, such as `gfx1030`. The default suits the device, the language and the checks. */
  readonly arch?: string | undefined;
  /** Flags for clang. They win over the defaults, `-O2 -g`. */
  readonly flags?: readonly string[] | undefined;
  /** The compiler, from `findClang` of `@gpu/toolchain`. */
  readonly clang?: Clang | undefined;
  /** Set this to false for C and C++ kernels that need no libc, which then need not have been built. */
  readonly libc?: boolean | undefined;
}

const RULES: Rules<CompileKernelsOptions> = {
  ...KERNELS_RULES,
  ...DEVICE_RULES,
  arch: aString,
  flags: listOf(aString),
  clang: must("the result of findClang", (value) => typeof Object(value).bin === "string"),
  libc: aBoolean,
};

/**
 * Compiles C, C++, OpenCL, HIP or CUDA, and loads its kernels. The source is a file's path or URL, `{ code, language }`,
 * or a list of those. The image is cached. Unless `device` is open already, one is opened, and closed with the kernels.
 */
export async function compileKernels(
  source: ImageInput | readonly ImageInput[],
  given: CompileKernelsOptions = {},
): Promise<Kernels> {
  const options = checkOptions("compileKernels", given, RULES);
  const { device: chosen, flags, clang, libc, cwd, signal } = options;
  const isOpen = typeof chosen === "object";
  if (isOpen) checkAgainstOpenDevice(chosen, options);

  const { compileImage, findSupport, languageOfInputs } = await import("@gpu/toolchain");
  const chooseArch = async () => {
    if (isOpen) return chosen.info.target;
    const language = languageOfInputs(source);
    const archs = await defaultArchs(language, {
      ...options,
      device: chosen,
      isChecked: wantsChecker(options),
    });
    return archs.length === 1 ? archs[0] : findSupport(language, archs, { clang }).arch;
  };
  const arch = options.arch ?? (await chooseArch());
  const checkBounds = selectChecks(options.check ?? false).includes("bounds");
  const images = await readImagesOrThrow(
    await compileImage(source, { arch, flags, clang, libc, checkBounds, cwd, signal }),
    options,
  );
  const device = isOpen ? chosen : await openDeviceFor(images, { ...options, device: chosen });
  return loadImages(device, images, options, !isOpen);
}
