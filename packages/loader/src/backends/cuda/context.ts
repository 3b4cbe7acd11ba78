import { CUstream_flags, type CuContext, type CuStream, type Driver } from "@gpu/cuda-ffi";
import type { DeviceInfo } from "../../device/device.ts";
import { LoaderError } from "../../errors.ts";
import { toLoaderError } from "./driver.ts";

/** Everyone who has one GPU open shares this, as they share its primary context. */
interface GpuState {
  /** Why it was lost. CUDA gives a process no way to get one back. */
  loss: string | undefined;
  runningKernels: number;
  /** These releases are put off until no kernel runs, since they would wait for one that may be waiting for us. */
  readonly postponed: (() => void)[];
}

const gpuStates: GpuState[] = [];

/** Copies have a stream of their own, so that one never waits behind a kernel. */
interface Started {
  readonly handle: CuContext;
  readonly kernels: CuStream;
  readonly copies: CuStream;
}

/** A GPU's primary context, and all that was made in it. It starts at first use, which is the slow part of opening. */
export class Context implements Disposable {
  readonly #driver: Driver;
  readonly #info: DeviceInfo;
  readonly #gpu: GpuState;
  readonly #releases = new Set<() => void>();
  #started: Started | undefined;
  #closed = false;

  constructor(driver: Driver, info: DeviceInfo) {
    this.#driver = driver;
    this.#info = info;
    this.#gpu = gpuStates[info.index] ?? { loss: undefined, runningKernels: 0, postponed: [] };
    gpuStates[info.index] = this.#gpu;
    this.#checkUsable();
  }

  get lost(): boolean {
    return this.#gpu.loss !== undefined;
  }

  /** Makes driver calls in this context. */
  call<T>(action: (driver: Driver, streams: Started) => T): T {
    this.#checkUsable();
    return this.#enter(action);
  }

  /** Makes driver calls about a running kernel. They work after closing too, since the context lasts until it ends. */
  callForKernel<T>(action: (driver: Driver, streams: Started) => T): T {
    this.#checkNotLost();
    return this.#enter(action);
  }

  /** Makes driver calls that can block until the running kernel ends, so it refuses while there is one. */
  callWhileIdle<T>(purpose: string, action: (driver: Driver) => T): T {
    this.#checkUsable();
    if (this.#gpu.runningKernels === 0) return this.#enter(action);
    throw new LoaderError("BAD_ARGUMENT", `cannot ${purpose} while a kernel runs: the driver could deadlock`);
  }

  startInBackground(): Promise<void> | undefined {
    return this.#started ? undefined : this.#holdPrimaryWhileStarting();
  }

  /** Returns a disposer that runs `release` once: when it is called, or else when the context closes. */
  own(release: (driver: Driver) => void): () => void {
    const dispose = () => {
      // On a lost GPU, a release could wait for ever on a kernel that never ends.
      if (!this.#releases.delete(dispose) || this.#gpu.loss) return;
      if (this.#gpu.runningKernels === 0) this.#enter(release);
      else this.#gpu.postponed.push(() => this.#enter(release));
    };
    this.#releases.add(dispose);
    return dispose;
  }

  kernelStarted(): void {
    this.#gpu.runningKernels++;
  }

  kernelFinished(): void {
    const { postponed } = this.#gpu;
    if (--this.#gpu.runningKernels === 0) while (postponed.length > 0) postponed.shift()?.();
  }

  lose(reason: string): void {
    this.#gpu.loss ??= reason;
  }

  [Symbol.dispose](): void {
    this.#closed = true;
    for (const dispose of [...this.#releases].reverse()) dispose();
  }

  #checkUsable(): void {
    if (this.#closed) throw new LoaderError("DEVICE_LOST", "the device has been closed");
    this.#checkNotLost();
  }

  #checkNotLost(): void {
    const { name } = this.#info;
    const { loss } = this.#gpu;
    if (loss)
      throw new LoaderError("DEVICE_LOST", `this process has lost ${name}: ${loss}. Use a new process`);
  }

  #enter<T>(action: (driver: Driver, streams: Started) => T): T {
    try {
      this.#started ??= this.#start();
      this.#driver.ctxSetCurrent(this.#started.handle);
      return action(this.#driver, this.#started);
    } catch (error) {
      throw toLoaderError(error);
    }
  }

  /** The first retain makes the context, so the one in `#start` then takes no time. */
  async #holdPrimaryWhileStarting(): Promise<void> {
    const device = this.#driver.deviceGet(this.#info.index);
    await this.#driver
      .devicePrimaryCtxRetainAsync(device)
      .catch((error) => Promise.reject(toLoaderError(error)));
    try {
      this.call(() => {});
    } finally {
      this.#driver.devicePrimaryCtxRelease(device);
    }
  }

  #start(): Started {
    const driver = this.#driver;
    const device = driver.deviceGet(this.#info.index);
    const handle = driver.devicePrimaryCtxRetain(device);
    driver.ctxSetCurrent(handle);
    const kernels = driver.streamCreate(CUstream_flags.CU_STREAM_NON_BLOCKING);
    const copies = driver.streamCreate(CUstream_flags.CU_STREAM_NON_BLOCKING);
    this.own(() => {
      driver.streamDestroy(kernels);
      driver.streamDestroy(copies);
      driver.devicePrimaryCtxRelease(device);
    });
    return { handle, kernels, copies };
  }
}
