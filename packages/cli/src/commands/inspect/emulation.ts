import type { Found } from "@gpu/codeobject/containers";
import type { KernelReport } from "@gpu/codeobject/report";
import { emulatorRefusals, type Refusal } from "@gpu/loader";

export interface InspectedKernel extends KernelReport {
  /** It is there with `--emulator`. */
  readonly emulator?: { readonly runnable: boolean; readonly refusals: readonly Refusal[] };
}

const NOT_MACHINE_CODE: Refusal[] = [{ instruction: null, message: "it is not machine code" }];

/** Adds to each kernel whether the emulator can run it. This reads all of their code. */
export async function withEmulation(
  found: Found,
  kernels: readonly KernelReport[],
): Promise<InspectedKernel[]> {
  const refusalsOf = "image" in found ? await emulatorRefusals(found.image) : () => NOT_MACHINE_CODE;
  return kernels.map((kernel) => {
    const refusals = refusalsOf(kernel.name);
    return { ...kernel, emulator: { runnable: refusals.length === 0, refusals } };
  });
}
