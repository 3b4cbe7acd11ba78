import type { Image } from "@gpu/codeobject";
import { imageFor, type OpenOptions, openDeviceFor } from "../backends/open-device.ts";
import { checkGrid, type GridOptions, toGrid, wavesOf } from "../device/grid.ts";
import type { WatchedDevice } from "../observe/watched-device.ts";
import { watchDevice } from "../observe/watchers.ts";
import { Resources } from "../resources.ts";
import { START_UP_KERNELS } from "./dialect.ts";
import { createHost, type HostOptions, type RunResult, withNoOutput } from "./host.ts";
import { type ImageSource, pathOf, readImages } from "./images.ts";
import { Interruption, type InterruptOptions } from "./interruption.ts";
import { type KernelCall, planKernels } from "./kernel-plan.ts";
import type { Text } from "./main-arguments.ts";
import { ended, exited, type Outcome } from "./outcome.ts";
import { noMainError, type Plan, planMain } from "./plan.ts";
import { Session, type SessionOptions } from "./session.ts";
import { acquireSlot } from "./slots.ts";
import { Turn } from "./turns.ts";
import { warmUpDuring } from "./warm-up.ts";

export interface RunOptions
  extends GridOptions,
    HostOptions,
    InterruptOptions,
    SessionOptions,
    Omit<OpenOptions, "device"> {
  /** The program's arguments, after `argv[0]`. */
  readonly args?: readonly Text[] | undefined;
  /** The default is the image's path. */
  readonly argv0?: Text | undefined;
  /** A name, as for `openDevice`, or a device that is open already. That spares each run the driver's start-up. */
  readonly device?: string | WatchedDevice | undefined;
  /** Kernels to launch in order, in place of `main`. */
  readonly kernels?: readonly (string | KernelCall)[] | undefined;
  /** How many processes may use a real GPU at once, among those that set this. The default, 0, does not queue. */
  readonly slots?: number | undefined;
}

/**
 * Runs a program to its end. Whatever the program does is an outcome; a `LoaderError` means that it could not be run.
 * What it printed has been written out either way.
 */
export async function run(source: ImageSource, options: RunOptions = {}): Promise<RunResult> {
  const grid = toGrid(options);
  const { kernels = [], args = [], argv0 = pathOf(source) ?? "program" } = options;
  const read = await readImages(source, options);
  if ("kind" in read) return withNoOutput(ended(read.kind, `${read.text} while reading the image`));
  const images = imagesWith(kernels, read);

  using interruption = new Interruption(options);
  const given = options.device;
  const device =
    typeof given === "object" ? given : await openDeviceFor(images, { ...options, device: given });
  using resources = new Resources();
  const { ready } = resources.use(new Turn(device));
  if (ready) await interruption.during(ready);
  const cancelled = () => interruption.cause !== undefined;
  const slot = await acquireSlot(device.info, {
    count: options.slots ?? 0,
    cancelled,
    onNotice: options.onNotice,
  });
  if (slot) resources.use(slot);
  if (options.observer) watchDevice(device, resources, options.observer);
  if (device !== given) resources.use(device);

  const program = createHost(options, resources, slot?.env);
  if (interruption.cause) return withNoOutput(ended("cancelled", "interrupted before the program started"));

  await warmUpDuring(device.start());
  interruption.startClock();
  const session = resources.use(new Session(device, imageFor(device.info, images), program.host, options));
  const plan =
    kernels.length > 0
      ? planKernels(session, grid, kernels)
      : planMain(session, grid, [argv0, ...args], program.envp);
  return program.resultOf(await execute(session, plan, interruption, options));
}

/** A container can hold images for one target that have different kernels. */
function imagesWith(calls: readonly (string | KernelCall)[], images: readonly Image[]): readonly Image[] {
  const wanted =
    calls.length > 0 ? calls.map((call) => (typeof call === "string" ? call : call.name)) : START_UP_KERNELS;
  const fit = images.filter(({ kernels }) =>
    wanted.every((name) => kernels.some((kernel) => kernel.name === name)),
  );
  if (fit.length > 0) return fit;
  if (calls.length === 0) throw noMainError(images[0] as Image);
  return images;
}

async function execute(session: Session, plan: Plan, interruption: Interruption, { observer }: RunOptions) {
  for (const { kernel, grid } of plan.steps) checkGrid(grid, session.device.info, kernel);
  for (const { kernel } of plan.steps)
    observer?.onKernelLoaded?.({ name: kernel.name, resources: kernel.resources });
  session.prepare({
    waves: Math.max(...plan.steps.map(({ kernel, grid }) => wavesOf(grid, kernel))),
    lanes: Math.max(...plan.steps.map(({ kernel }) => kernel.waveSize)),
  });

  let outcome: Outcome | undefined;
  try {
    for (const step of plan.steps) outcome ??= await session.launch(step, interruption);
    outcome ??= exited(plan.finish());
  } catch (error) {
    await session.salvageOutput(interruption);
    throw error;
  }
  return session.conclude(outcome, interruption);
}
