import { escapeText } from "@gpu/codeobject";
import { imageFor } from "../backends/open-device.ts";
import type { Kernel, Region } from "../device/device.ts";
import { type GridOptions, toGrid } from "../device/grid.ts";
import { LoaderError } from "../errors.ts";
import type { WatchedDevice } from "../observe/watched-device.ts";
import { Resources } from "../resources.ts";
import { FINI_KERNELS, INIT_KERNELS } from "./constructors.ts";
import { createHost, type HostOptions, type ProgramHost, type RunResult } from "./host.ts";
import { type ImageSource, readImages } from "./images.ts";
import { Interruption, type InterruptOptions } from "./interruption.ts";
import { type ArgumentPacker, argumentPacker, type KernelArgument } from "./kernel-arguments.ts";
import { ended, exited, type Outcome } from "./outcome.ts";
import { findKernel, optionalSteps, type Step } from "./plan.ts";
import { Session, type SessionOptions } from "./session.ts";
import { Turn } from "./turns.ts";

export interface KernelsOptions extends HostOptions, Omit<SessionOptions, "observer">, InterruptOptions {}

export interface LaunchOptions extends GridOptions, InterruptOptions {
  readonly args?: readonly KernelArgument[] | undefined;
}

const FINISHED = exited(0);

/**
 * Loads an image for its kernels and globals, and runs its constructors. The options' `signal` and `timeoutMs` are
 * for those, and for the destructors.
 */
export async function loadKernels(
  device: WatchedDevice,
  source: ImageSource,
  options: KernelsOptions = {},
): Promise<Kernels> {
  const images = await readImages(source, options);
  if ("kind" in images) throw new LoaderError("BAD_IMAGE", `${images.text} while reading the image`);
  const image = imageFor(device.info, images);
  const resources = new Resources();
  using turn = new Turn(device);
  await turn.ready;
  try {
    const program = createHost(options, resources);
    const session = resources.use(new Session(device, image, program.host, options));
    session.prepare({
      waves: device.info.residentWaves,
      lanes: Math.max(1, ...image.kernels.map(({ waveSize }) => waveSize)),
    });
    await runOwnKernels(session, INIT_KERNELS, "constructors", options);
    return new Kernels(session, program, resources, options);
  } catch (error) {
    resources[Symbol.dispose]();
    throw error;
  }
}

/** An image on a device, whose kernels are launched by name. Disposing runs its destructors and unloads it. */
export class Kernels implements AsyncDisposable {
  readonly #session: Session;
  readonly #program: ProgramHost;
  readonly #resources: Resources;
  readonly #options: InterruptOptions;
  readonly #known = new Map<string, { kernel: Kernel; pack: ArgumentPacker }>();
  /** Why no more can be launched. */
  #spent: string | undefined;

  /** @internal */
  constructor(session: Session, program: ProgramHost, resources: Resources, options: InterruptOptions) {
    this.#session = session;
    this.#program = program;
    this.#resources = resources;
    this.#options = options;
  }

  get names(): string[] {
    return this.#session.image.kernels.map(({ name }) => name);
  }

  /** Runs a kernel to its end. Unless it just returned, the image must be loaded anew before the next. */
  async launch(name: string, options: LaunchOptions = {}): Promise<RunResult> {
    const session = this.#session;
    const interruption = Interruption.for(options);
    const turn = new Turn(session.device);
    // This is `using`, spelled out: Node 20 emulates that, at a cost that shows beside an empty kernel.
    try {
      if (turn.ready) await interruption.during(turn.ready);
      if (interruption.cause)
        return this.#program.resultOf(ended("cancelled", "interrupted before the launch"));
      interruption.startClock();
      const outcome = await session.launch(this.#step(name, options), interruption);
      if (outcome) this.#spent = `the kernel ${escapeText(name)} ended with ${outcome.kind}`;
      return this.#program.resultOf(
        session.makesHostCalls
          ? await session.conclude(outcome ?? FINISHED, interruption)
          : (outcome ?? FINISHED),
      );
    } catch (error) {
      await this.#failed(error, name, interruption);
      throw error;
    } finally {
      turn[Symbol.dispose]();
      interruption[Symbol.dispose]();
    }
  }

  /** Where a global variable is. It can be passed to a kernel. */
  global(name: string): Region {
    const region = this.#session.module.symbol(name);
    if (region) return region;
    throw new LoaderError(
      "BAD_ARGUMENT",
      `the image exports no global ${escapeText(name)}; it may be static or hidden`,
    );
  }

  read(name: string): Uint8Array {
    const { address, size } = this.global(name);
    return this.#session.device.read(address, size);
  }

  /** Overwrites the start of a global variable. */
  write(name: string, bytes: Uint8Array): void {
    const { address, size } = this.global(name);
    if (bytes.length > size) {
      throw new LoaderError(
        "BAD_ARGUMENT",
        `the global ${escapeText(name)} has ${size} bytes, not ${bytes.length}`,
      );
    }
    this.#session.device.write(address, bytes);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    using turn = new Turn(this.#session.device);
    await turn.ready;
    using _resources = this.#resources;
    const healthy = this.#spent === undefined;
    this.#spent = "it has been unloaded";
    if (healthy) await runOwnKernels(this.#session, FINI_KERNELS, "destructors", this.#options);
  }

  #step(name: string, options: LaunchOptions): Step {
    if (this.#spent)
      throw new LoaderError("BAD_ARGUMENT", `load the image again to launch more: ${this.#spent}`);
    let known = this.#known.get(name);
    if (!known) {
      known = { kernel: findKernel(this.#session, name), pack: argumentPacker(this.#session.image, name) };
      this.#known.set(name, known);
    }
    const { bytes, grid } = known.pack(options.args ?? [], toGrid(options));
    return { kernel: known.kernel, grid, args: () => bytes };
  }

  async #failed(error: unknown, name: string, interruption: Interruption): Promise<void> {
    const refused =
      error instanceof LoaderError && ["BAD_ARGUMENT", "BAD_GRID", "NO_KERNEL"].includes(error.code);
    if (!refused) this.#spent ??= `the kernel ${escapeText(name)} failed`;
    await this.#session.salvageOutput(interruption);
  }
}

async function runOwnKernels(
  session: Session,
  names: readonly string[],
  what: string,
  options: InterruptOptions,
) {
  using interruption = Interruption.for(options);
  interruption.startClock();
  let outcome: Outcome | undefined;
  for (const step of optionalSteps(session, names)) outcome ??= await session.launch(step, interruption);
  await session.salvageOutput(interruption);
  if (outcome)
    throw new LoaderError(
      "BAD_IMAGE",
      `the image's ${what} did not finish: ${outcome.message ?? "they called exit"}`,
    );
}
