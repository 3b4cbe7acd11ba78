import type { Device } from "./device.ts";

const lastInLine = new Map<string | Device, Promise<void>>();

/**
 * Waits until no other run in this process uses the GPU. A driver's load or free can wait for a running kernel, and
 * that kernel may be waiting for this thread to serve it. Dispose of the result to let the next run go.
 */
export function takeTurn(device: Device): { readonly ready: Promise<void> | undefined } & Disposable {
  const key = device.info.hardwareId ?? device;
  const ready = lastInLine.get(key);
  let leave = () => {};
  const left = new Promise<void>((resolve) => {
    leave = resolve;
  });
  // One who leaves the line early must not let the next overtake those in front.
  const passed = ready ? ready.then(() => left) : left;
  lastInLine.set(key, passed);
  const forget = () => lastInLine.get(key) === passed && lastInLine.delete(key);
  return {
    ready,
    [Symbol.dispose]() {
      leave();
      if (ready) void passed.then(forget);
      else forget();
    },
  };
}
