import { existsSync } from "node:fs";
import { type DeviceInfo, openDevice, selfTest } from "@gpu/loader";
import { describeError } from "../../report.ts";
import { shippedImage } from "../../shipped-images.ts";
import { type Finding, note, ok, problem } from "./finding.ts";

export const TIMEOUT_MS = 20_000;

/** Runs a small kernel, which needs no compiler here, and checks what it computed. */
export async function probe({ backend, index, name, target }: DeviceInfo): Promise<Finding> {
  const [device, title] = [`${backend}:${index}`, `${name} (${target})`];
  const shipped = shippedImage(`squares-${target.replace(/:.*/, "")}`);
  try {
    using opened = await openDevice({ device });
    const ran = await selfTest(opened, {
      image: existsSync(shipped) ? shipped : undefined,
      timeoutMs: TIMEOUT_MS,
    });
    return ran
      ? ok(device, `${title} ran a kernel`)
      : note(device, `${title}: no kernel is shipped for this GPU`);
  } catch (error) {
    return problem(device, `${title}: ${describeError(error)}`);
  }
}
