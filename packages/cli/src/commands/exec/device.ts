import { listDevices } from "@gpu/loader";
import { UsageError } from "../../report.ts";

/** `--device` is accepted only where it changes nothing. */
export async function demandEmulator(device: string): Promise<void> {
  const [listing] = await listDevices({ device });
  if (listing?.vendor === undefined) return;
  throw new UsageError(`gpu exec always uses the emulator. To use ${device}, run the command by itself`);
}
