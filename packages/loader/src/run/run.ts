import type { Image } from "@gpu/codeobject";
import {
  checkAgainstOpenDevice,
  DEVICE_RULES,
  type DeviceOptions,
  openDeviceFor,
} from "../backends/open-device.ts";
import { parsing } from "../device/checks.ts";
import { GRID_RULES, type GridOptions, toGrid } from "../device/grid.ts";
import { aText, checkOptions, listOf, type Rules } from "../options.ts";
import { ended } from "../outcome.ts";
import { type RunResult, withNoOutput } from "./captured-output.ts";
import { DeviceLock } from "./device-lock.ts";
import { START_UP_KERNELS } from "./dialect.ts";
import { type ImageSource, pathOf, readImages } from "./images.ts";
import { Interruption } from "./interruption.ts";
import { isMemory } from "./kernel-arguments.ts";
import { symbolsNamed } from "./kernel-names.ts";
import { aKernelCall, type KernelCall, planKernels } from "./kernel-plan.ts";
import type { Text } from "./main-arguments.ts";
import { noMainError, planMain } from "./plan.ts";
import { REJECT_RULES, type RejectOptions, rejectFailure } from "./rejection.ts";
import {
  openSession,
  SESSION_RULES,
  type Session,
  type SessionOptions,
  type SessionRequest,
} from "./session.ts";

export interface RunOptions extends GridOptions, SessionOptions, DeviceOptions, RejectOptions {
  /** The program's arguments, after `argv[0]`. */
  readonly args?: readonly Text[] | undefined;
  /** The default is the image's path. */
  readonly argv0?: Text | undefined;
  /** Kernels to launch in order, in place of `main`. */
  readonly kernels?: readonly (string | KernelCall)[] | undefined;
}

const RULES: Rules<RunOptions> = {
  ...GRID_RULES,
  ...DEVICE_RULES,
  ...REJECT_RULES,
  ...SESSION_RULES,
  args: listOf(aText),
  argv0: aText,
  kernels: listOf(aKernelCall),
};

/**
 * Runs a program to its end. Whatever the program does is an outcome; a `LoaderError` means that it could not be run.
 * What it printed has been written out either way, or is in the result or the error if it was captured.
 */
export async function run(source: ImageSource, given: RunOptions = {}): Promise<RunResult> {
  const options = checkOptions("run", given, RULES);
  return rejectFailure(await runToEnd(source, options), options.reject);
}

async function runToEnd(source: ImageSource, options: RunOptions): Promise<RunResult> {
  const grid = toGrid(options);
  const calls = (options.kernels ?? []).map((call) => (typeof call === "string" ? { name: call } : call));
  const read = await readImages(source, options);
  if ("kind" in read) return withNoOutput(ended(read.kind, `${read.text} while reading the image`));
  const images = parsing(() => imagesWith(calls, read));
  const argv = [options.argv0 ?? pathOf(source) ?? "program", ...(options.args ?? [])];

  using interruption = new Interruption(options);
  const chosen = options.device;
  const isOpen = typeof chosen === "object";
  if (isOpen) checkAgainstOpenDevice(chosen, options);
  const device = isOpen ? chosen : await openDeviceFor(images, { ...options, device: chosen });
  using lock = new DeviceLock(device);
  const request: SessionRequest = {
    device,
    lock,
    images,
    closesDevice: !isOpen,
    isSelfContained: !isOpen || !sharesMemory(calls, options),
    plan: (program, envp) =>
      calls.length > 0 ? planKernels(program, grid, calls) : planMain(program, grid, argv, envp),
  };
  const session = await openSession(request, options, interruption);
  if (!session) return withNoOutput(ended("cancelled", "interrupted before the program started"));
  try {
    return session.host.captured.addTo(await executeOnce(session, interruption));
  } catch (error) {
    throw session.host.captured.attachTo(error);
  }
}

async function executeOnce(session: Session, interruption: Interruption) {
  await using _session = session;
  return await session.execute(session.firstPlan, interruption);
}

/** A container can hold images for one target that have different kernels. */
function imagesWith(calls: readonly KernelCall[], images: readonly Image[]): readonly Image[] {
  const wanted = calls.length > 0 ? calls.map(({ name }) => name) : START_UP_KERNELS;
  const fit = images.filter((image) => wanted.every((name) => symbolsNamed(image, name).length > 0));
  if (fit.length > 0) return fit;
  if (calls.length === 0) throw noMainError(images[0] as Image);
  return images;
}

/** A caller who holds the device can write to memory that it passes in, or whose address a call of its own hears. */
function sharesMemory(kernels: readonly KernelCall[], { calls = [], handlers }: RunOptions): boolean {
  return calls.length > 0 || Boolean(handlers?.size) || kernels.some(({ args }) => args?.some(isMemory));
}
