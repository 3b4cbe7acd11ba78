import type { Device } from "../device/device.ts";

/** Who uses each GPU now, followed by those who wait. */
const hardwareLines = new Map<string, Turn[]>();
const otherLines = new WeakMap<Device, Turn[]>();

/**
 * A place in the line for a GPU; dispose of it to leave. Runs take turns because a driver's load can wait for a
 * running kernel, and that kernel may be waiting for this thread to serve it.
 */
export class Turn implements Disposable {
  /** Absent if there was no need to wait. */
  readonly ready: Promise<void> | undefined;
  readonly #line: Turn[];
  #begin: (() => void) | undefined;

  constructor(device: Device) {
    this.#line = lineFor(device);
    if (this.#line.push(this) > 1) {
      this.ready = new Promise((resolve) => {
        this.#begin = resolve;
      });
    }
  }

  [Symbol.dispose](): void {
    const place = this.#line.indexOf(this);
    if (place >= 0) this.#line.splice(place, 1);
    const next = this.#line[0];
    if (place === 0 && next) next.#begin?.();
  }
}

function lineFor(device: Device): Turn[] {
  const { hardwareId } = device.info;
  let line = hardwareId === undefined ? otherLines.get(device) : hardwareLines.get(hardwareId);
  if (line) return line;
  line = [];
  if (hardwareId === undefined) otherLines.set(device, line);
  else hardwareLines.set(hardwareId, line);
  return line;
}
