import { CUstream_flags, type CuContext, type CuStream, type Driver } from "@gpu/cuda-ffi";
import type { DeviceInfo } from "../device.ts";
import { LoaderError } from "../errors.ts";
import { toLoaderError, withAsynchronousLaunches } from "./driver.ts";

/** Why each lost GPU was lost, by its index. CUDA gives a process no way to get one back. */
const losses = new Map<number, string>();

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
  readonly #releases = new Set<() => void>();
  #started: Started | undefined;
  #closed = false;

  constructor(driver: Driver, info: DeviceInfo) {
    this.#driver = driver;
    this.#info = info;
    this.#checkUsable();
  }

  /** Makes driver calls in this context. */
  call<T>(action: (driver: Driver, streams: Started) => T): T {
    this.#checkUsable();
    try {
      this.#started ??= withAsynchronousLaunches(() => this.#start());
      this.#driver.ctxSetCurrent(this.#started.handle);
      return action(this.#driver, this.#started);
    } catch (error) {
      throw toLoaderError(error);
    }
  }

  /** Returns a disposer that runs `release` once: when it is called, or else when the context closes. */
  own(release: (driver: Driver) => void): () => void {
    const dispose = () => {
      // On a lost GPU, a release could wait for ever on a kernel that never ends.
      if (this.#releases.delete(dispose) && !this.#isLost) this.call(release);
    };
    this.#releases.add(dispose);
    return dispose;
  }

  lose(reason: string): void {
    if (!this.#isLost) losses.set(this.#info.index, reason);
  }

  [Symbol.dispose](): void {
    for (const dispose of [...this.#releases].reverse()) dispose();
    this.#closed = true;
  }

  get #isLost(): boolean {
    return losses.has(this.#info.index);
  }

  #checkUsable(): void {
    if (this.#closed) throw new LoaderError("BAD_ARGUMENT", `${this.#info.name} has been closed`);
    if (!this.#isLost) return;
    const reason = losses.get(this.#info.index);
    throw new LoaderError(
      "DEVICE_LOST",
      `this process has lost ${this.#info.name}: ${reason}. Use a new process`,
    );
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
