import { parseArgs } from "node:util";
import { listDevices } from "@gpu/loader";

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
    process.stdout.write(HELP);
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
    console.log(JSON.stringify({ devices, unavailable }, null, 2));
    return 0;
  }
  const targetWidth = Math.max(...devices.map(({ target }) => target.length));
  for (const { device, target, name } of devices)
    console.log(`${device.padEnd(12)}${target.padEnd(targetWidth)}  ${name}`);
  for (const { backend, reason } of unavailable) console.log(`${backend.padEnd(12)}not available: ${reason}`);
  return 0;
}
