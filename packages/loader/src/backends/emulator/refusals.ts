import { escapeText, type Image } from "@gpu/codeobject";
import type { Refusal } from "@gpu/emulator";
import { LoaderError } from "../../errors.ts";

export type { Refusal };

/**
 * Gives a function that lists what the emulator would refuse in the image's kernel of that name, without running it. An
 * empty list means that the emulator can run the kernel.
 */
export async function emulatorRefusals(image: Image): Promise<(kernel: string) => Refusal[]> {
  if (image.vendor !== "amd")
    return () => [{ instruction: null, message: "the emulator runs only AMD code" }];
  const { refusalsIn } = await import("@gpu/emulator");
  const refusalsOf = refusalsIn(image);
  const kernels = new Map(image.kernels.map((kernel) => [kernel.name, kernel]));
  return (name) => {
    const kernel = kernels.get(name);
    if (!kernel) throw new LoaderError("BAD_ARGUMENT", `the image has no kernel named ${escapeText(name)}`);
    return refusalsOf(kernel);
  };
}
