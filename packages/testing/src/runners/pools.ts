import { availableParallelism } from "node:os";
import { type DeviceInfo, listDevices } from "@gpu/loader";
import { CommandRunner } from "./command.ts";
import { HostRunner } from "./host.ts";
import type { Measurements } from "./measurements.ts";
import type { Runner } from "./runner.ts";
import { WarmRunner } from "./warm.ts";

export interface RunnerOptions {
  /**
   * `cuda` or `hsa` for all such GPUs, `cuda:1` for one, or `emulator`. The default is `GPU_DEVICE`, or else
   * every GPU, and the emulator for the images that none of them can run.
   */
  readonly device?: string | undefined;
  /** How many tests run at once. The default is one for each GPU, or for each CPU core on the emulator. */
  readonly jobs?: number | undefined;
  /** Another loader's command line, to start once for each test instead of using a device. */
  readonly loader?: readonly string[] | undefined;
}

/** Runners that work at the same time. */
export type Pool = readonly Runner[];

/** Where a runner runs its tests. `kind` is the runner's. */
interface Place {
  readonly device: string;
  readonly kind: string;
  /** This is absent for a device that does not exist. */
  readonly info?: DeviceInfo;
}

/** With fewer jobs than places, the others form later pools, since they may run what the first refuse. */
function poolsFor(places: readonly Place[], jobs: number, measurements: Measurements): Pool[] {
  if (places.length === 0) return [];
  const runners = Array.from({ length: jobs }, (_, job) => {
    const { device, kind, info } = places[job % places.length] as Place;
    const images = new WarmRunner(device, kind, measurements);
    return info ? new HostRunner(images, info, measurements) : images;
  });
  return [runners, ...poolsFor(places.slice(jobs), jobs, measurements)];
}

/** Pools in order of preference: each gets the tests that those before it refused. */
export async function createPools(
  options: RunnerOptions,
  testCount: number,
  measurements: Measurements,
): Promise<Pool[]> {
  const { loader, device = process.env.GPU_DEVICE || undefined } = options;
  const jobs = options.jobs && Math.min(options.jobs, Math.max(testCount, 1));
  if (loader) return [Array.from({ length: jobs ?? 1 }, () => new CommandRunner(loader))];

  const devices = (await listDevices({ device })).flatMap((listing) => listing.devices);
  // If there is no such device, opening it will say why.
  if (device && devices.length === 0) return poolsFor([{ device, kind: device }], 1, measurements);

  const gpus = devices.filter(({ emulated }) => !emulated);
  const emulators = devices.filter(({ emulated }) => emulated);
  const gpuPlace = (info: DeviceInfo) => ({
    device: `${info.backend}:${info.index}`,
    kind: info.target,
    info,
  });
  // An emulator becomes whichever GPU an image asks for, so its kind is not its target.
  const emulatorPlace = (info: DeviceInfo) => ({ device: device ?? info.backend, kind: info.backend, info });
  return [
    ...poolsFor(gpus.map(gpuPlace), jobs ?? gpus.length, measurements),
    ...poolsFor(emulators.map(emulatorPlace), jobs ?? availableParallelism(), measurements),
  ];
}
