import { availableParallelism } from "node:os";
import { listDevices } from "@gpu/loader";
import { CommandRunner } from "./command.ts";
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

interface Place {
  readonly device: string;
  readonly kind: string;
}

/** With fewer jobs than places, the others form later pools, since they may run what the first refuse. */
function poolsFor(places: readonly Place[], jobs: number): Pool[] {
  if (places.length === 0) return [];
  const runners = Array.from({ length: jobs }, (_, job) => {
    const { device, kind } = places[job % places.length] as Place;
    return new WarmRunner(device, kind);
  });
  return [runners, ...poolsFor(places.slice(jobs), jobs)];
}

async function findGpus(backend: string | undefined): Promise<Place[]> {
  const listings = (await listDevices()).filter((listing) =>
    backend ? listing.backend === backend : listing.backend !== "emulator",
  );
  return listings.flatMap(({ devices }) =>
    devices.map((info) => ({ device: `${info.backend}:${info.index}`, kind: info.target })),
  );
}

/** Pools in order of preference: each gets the tests that those before it refused. */
export async function createPools(options: RunnerOptions, testCount: number): Promise<Pool[]> {
  const { loader, device = process.env.GPU_DEVICE || undefined } = options;
  const jobs = options.jobs && Math.min(options.jobs, Math.max(testCount, 1));
  if (loader) return [Array.from({ length: jobs ?? 1 }, () => new CommandRunner(loader))];

  const onEmulator = (name: string) =>
    poolsFor([{ device: name, kind: name }], jobs ?? availableParallelism());
  if (device?.startsWith("emulator")) return onEmulator(device);
  const gpus = device?.includes(":") ? [] : await findGpus(device);
  if (device === undefined) return [...poolsFor(gpus, jobs ?? gpus.length), ...onEmulator("emulator")];
  // If there is no such GPU, opening it will say why.
  const places = gpus.length > 0 ? gpus : [{ device, kind: device }];
  return poolsFor(places, jobs ?? places.length);
}
