import type { Device } from "../device/device.ts";

/** Each queue starts with the holder of a GPU's lock, and goes on with those who wait for it. */
const hardwareQueues = new Map<string, DeviceLock[]>();
const otherQueues = new WeakMap<Device, DeviceLock[]>();

/**
 * Asks for a GPU's lock within this process. Disposing releases the lock, or stops waiting for it. Runs go one at a
 * time because a driver's load can wait for a running kernel, and that kernel may be waiting for this thread to serve it.
 */
export class DeviceLock implements Disposable {
  /** Resolves once the lock is held. It is absent if there was no need to wait. */
  readonly acquired: Promise<void> | undefined;
  readonly #queue: DeviceLock[];
  #grant: (() => void) | undefined;

  constructor(device: Device) {
    this.#queue = queueFor(device);
    if (this.#queue.push(this) > 1) {
      this.acquired = new Promise((resolve) => {
        this.#grant = resolve;
      });
    }
  }

  [Symbol.dispose](): void {
    const place = this.#queue.indexOf(this);
    if (place >= 0) this.#queue.splice(place, 1);
    const next = this.#queue[0];
    if (place === 0 && next) next.#grant?.();
  }
}

function queueFor(device: Device): DeviceLock[] {
  const { hardwareId } = device.info;
  let queue = hardwareId === undefined ? otherQueues.get(device) : hardwareQueues.get(hardwareId);
  if (queue) return queue;
  queue = [];
  if (hardwareId === undefined) otherQueues.set(device, queue);
  else hardwareQueues.set(hardwareId, queue);
  return queue;
}
