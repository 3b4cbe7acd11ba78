/** Keeps an image loaded, for its kernels to be launched one by one. */

import { describeFindings } from "@gpu/check/report";
import { escapeText, type Image } from "@gpu/codeobject";
import type { Kernel, Region } from "../device/device.ts";
import { GRID_RULES, type GridOptions, toGrid } from "../device/grid.ts";
import { LoaderError } from "../errors.ts";
import type { OpenDevice } from "../observe/open-device.ts";
import {
  type Bytes,
  bytesOf,
  checkOptions,
  hasMethods,
  must,
  orNull,
  type Rules,
  refusal,
  warn,
} from "../options.ts";
import { ended, type Outcome } from "../outcome.ts";
import { ArrayCopies } from "./array-arguments.ts";
import type { RunResult } from "./captured-output.ts";
import { DeviceLock } from "./device-lock.ts";
import { type ImageSource, readImagesOrThrow } from "./images.ts";
import { INTERRUPT_RULES, Interruption, type InterruptOptions } from "./interruption.ts";
import { type ArgumentPacker, argumentPacker, type KernelArgument } from "./kernel-arguments.ts";
import { displayName, kernelSymbol } from "./kernel-names.ts";
import { type Plan, planConstructors, planDestructors } from "./plan.ts";
import { findKernel, type Program } from "./program.ts";
import { REJECT_RULES, type RejectOptions, rejectFailure } from "./rejection.ts";
import { openSession, SESSION_RULES, type Session, type SessionOptions } from "./session.ts";

/** The options of `loadKernels`. Its `reject` is the default for each launch. */
export interface KernelsOptions extends SessionOptions, RejectOptions {}

export const KERNELS_RULES: Rules<KernelsOptions> = { ...SESSION_RULES, ...REJECT_RULES };

/** The options of one launch. */
export interface LaunchOptions extends GridOptions, InterruptOptions, RejectOptions {
  /** One for each of the kernel's parameters. */
  readonly args?: readonly KernelArgument[] | undefined;
}

const LAUNCH_RULES: Rules<LaunchOptions> = {
  ...GRID_RULES,
  ...INTERRUPT_RULES,
  ...REJECT_RULES,
  args: orNull(must("an array", Array.isArray)),
};

/**
 * Loads an image for its kernels and globals, and runs its constructors. The options' `signal` and `timeoutMs` are
 * for those, and for the destructors.
 */
export async function loadKernels(
  device: OpenDevice,
  source: ImageSource,
  given: KernelsOptions = {},
): Promise<Kernels> {
  if (!hasMethods(device, "assertOpen")) throw refusal("the device", "the result of openDevice", device);
  const options = checkOptions("loadKernels", given, KERNELS_RULES);
  return loadImages(device, await readImagesOrThrow(source, options), options, false);
}

/** With `closesDevice`, the device is closed with the kernels, or at once if they cannot be loaded. */
export async function loadImages(
  device: OpenDevice,
  images: readonly Image[],
  options: KernelsOptions,
  closesDevice: boolean,
): Promise<Kernels> {
  using interruption = new Interruption(options);
  using lock = new DeviceLock(device);
  const request = { device, lock, images, closesDevice, isSelfContained: false, plan: planLoad };
  const session = await openSession(request, options, interruption);
  if (!session) throw new LoaderError("BAD_IMAGE", "interrupted before the image was loaded");
  try {
    await finishOrThrow(session, session.firstPlan, "constructors", interruption);
    return new Kernels(session, options);
  } catch (error) {
    await session[Symbol.asyncDispose]();
    throw error;
  }
}

/** An image on a device, whose kernels are launched by name. Disposing runs its destructors and unloads it. */
export class Kernels implements AsyncDisposable {
  readonly #session: Session;
  readonly #program: Program;
  readonly #options: KernelsOptions;
  readonly #known = new Map<string, { kernel: Kernel; pack: ArgumentPacker }>();
  #isUnloaded = false;

  /** @internal */
  constructor(session: Session, options: KernelsOptions) {
    this.#session = session;
    this.#program = session.program;
    this.#options = options;
  }

  /** The device that the kernels are on. */
  get device(): OpenDevice {
    return this.#program.device;
  }

  /** The kernels' symbols. */
  get names(): string[] {
    return this.#program.image.kernels.map(({ name }) => name);
  }

  /**
   * Runs a kernel to its end. `name` is its symbol, or its C++ name with or without the signature. Unless the kernel
   * simply returned, the image must be loaded anew before the next.
   */
  async launch(name: string, given: LaunchOptions = {}): Promise<RunResult> {
    const options = checkOptions("launch", given, LAUNCH_RULES);
    const session = this.#session;
    const { captured } = session.host;
    const interruption = Interruption.for(options);
    const lock = new DeviceLock(this.#program.device);
    let plan: Plan | undefined;
    let copies: ArrayCopies | undefined;
    let outcome: Outcome;
    // This is `using`, spelled out: Node 20 emulates that, at a cost that shows beside an empty kernel.
    try {
      if (lock.acquired) await interruption.during(lock.acquired);
      if (interruption.cause) {
        outcome = ended("cancelled", "interrupted before the launch");
      } else {
        interruption.startClock();
        const steps = this.#stepsOf(name, options, () => {
          copies ??= new ArrayCopies(this.device);
          return copies;
        });
        plan = copies ? { steps, finish: copies.finish } : { steps };
        outcome = await session.execute(plan, interruption);
      }
    } catch (error) {
      throw plan ? captured.attachTo(error) : error;
    } finally {
      if (copies) this.#release(copies);
      lock[Symbol.dispose]();
      interruption[Symbol.dispose]();
    }
    return rejectFailure(captured.addTo(outcome), options.reject ?? this.#options.reject);
  }

  /** Finds a global variable, which can then be passed to a kernel. */
  global(name: string): Region {
    if (typeof name !== "string") throw refusal("a global's name", "a string", name);
    const region = this.#program.module.symbol(name);
    if (region) return region;
    throw new LoaderError(
      "BAD_ARGUMENT",
      `the image exports no global ${escapeText(name)}; it may be static or hidden`,
    );
  }

  /** Copies a global variable's bytes from the device. */
  read(name: string): Uint8Array {
    const { address, size } = this.global(name);
    return this.#program.device.read(address, size);
  }

  /** Overwrites the start of a global variable. */
  write(name: string, data: Bytes): void {
    const { address, size } = this.global(name);
    const bytes = bytesOf(data, "the data");
    if (bytes.length > size)
      throw new LoaderError(
        "BAD_ARGUMENT",
        `the global ${escapeText(name)} has ${size} bytes, not ${bytes.length}`,
      );
    this.#program.device.write(address, bytes);
  }

  /** Runs the image's destructors, and unloads it. */
  async [Symbol.asyncDispose](): Promise<void> {
    using lock = new DeviceLock(this.#program.device);
    await lock.acquired;
    if (this.#isUnloaded) return;
    this.#isUnloaded = true;
    await using session = this.#session;
    if (session.unfinishedKernel !== undefined || this.#program.device.isClosed) return;
    using interruption = new Interruption(this.#options);
    interruption.startClock();
    await finishOrThrow(session, planDestructors(this.#program), "destructors", interruption);
  }

  /** The waves of a kernel that did not return may still be running, so its arrays last as long as the image. */
  #release(copies: ArrayCopies): void {
    if (this.#session.unfinishedKernel === undefined) copies[Symbol.dispose]();
    else this.#program.resources.use(copies);
  }

  #stepsOf(name: string, options: LaunchOptions, copies: () => ArrayCopies): Plan["steps"] {
    this.#program.device.assertOpen();
    const { unfinishedKernel } = this.#session;
    if (this.#isUnloaded || unfinishedKernel !== undefined) {
      const reason = unfinishedKernel
        ? `the kernel ${displayName(unfinishedKernel)} did not return`
        : "it has been unloaded";
      throw new LoaderError("BAD_ARGUMENT", `load the image again to launch more: ${reason}`);
    }
    const { kernel, pack } = this.#known.get(name) ?? this.#lookUp(name);
    const { bytes, grid } = pack(options.args ?? [], toGrid(options), copies);
    return [{ kernel, grid, args: () => bytes }];
  }

  #lookUp(name: string) {
    if (typeof name !== "string") throw refusal("a kernel's name", "a string", name);
    const { image } = this.#program;
    const symbol = kernelSymbol(image, name);
    const found = { kernel: findKernel(this.#program, symbol), pack: argumentPacker(image, symbol) };
    this.#known.set(name, found);
    return found;
  }
}

/** Any kernel may follow the constructors, on any grid. */
function planLoad(program: Program): Plan {
  const lanes = Math.max(1, ...program.image.kernels.map(({ waveSize }) => waveSize));
  return { ...planConstructors(program), width: { waves: program.device.info.residentWaves, lanes } };
}

async function finishOrThrow(session: Session, plan: Plan, what: string, interruption: Interruption) {
  try {
    const { kind, message = "they called exit", findings = [] } = await session.execute(plan, interruption);
    if (findings.length > 0) warn("GPU_FINDINGS", `in the image's ${what}:\n${describeFindings(findings)}`);
    if (kind !== "exit" || session.unfinishedKernel !== undefined)
      throw new LoaderError("BAD_IMAGE", `the image's ${what} did not finish: ${message}`);
  } catch (error) {
    throw session.host.captured.attachTo(error);
  }
}
