import { parseArgs } from "node:util";
import { listDevices } from "@gpu/loader";
import { print, printLines } from "../output/streams.ts";

const HELP = `Usage: gpu devices [--json]

Lists what can run programs, by the names that --device takes, and says why a back end cannot be used.

Example:
  gpu devices
`;

export async function main(args: string[]): Promise<number> {
  const { values } = parseArgs({
    args,
    options: { json: { type: "boolean" }, help: { type: "boolean", short: "h" } },
  });
  if (values.help) {
    await print(HELP);
    return 0;
  }

  const listings = await listDevices();
  const devices = listings
    .flatMap((listing) => listing.devices)
    .map(({ backend, index, target, name }) => ({ device: `${backend}:${index}`, target, name }));
  const unavailable = listings
    .filter((listing) => listing.devices.length === 0)
    .map(({ backend, error }) => ({ backend, reason: error?.message ?? "it has no GPU" }));

  if (values.json) {
    await print(`${JSON.stringify({ devices, unavailable }, null, 2)}\n`);
    return 0;
  }
  const targetWidth = Math.max(...devices.map(({ target }) => target.length));
  await printLines([
    ...devices.map(
      ({ device, target, name }) => `${device.padEnd(12)}${target.padEnd(targetWidth)}  ${name}`,
    ),
    ...unavailable.map(({ backend, reason }) => `${backend.padEnd(12)}not available: ${reason}`),
  ]);
  return 0;
}
