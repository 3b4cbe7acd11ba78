/** Connects a `RunObserver` to the device and to the server. */

import type { CallObserver, Port } from "@gpu/rpc";
import type { Resources } from "../resources.ts";
import type { HostCall, RunObserver } from "./events.ts";
import type { OpenDevice } from "./open-device.ts";

export function watchDevice(device: OpenDevice, resources: Resources, observer: RunObserver): void {
  if (observer.onMemory) resources.use(device.memory.subscribe(observer.onMemory.bind(observer)));
  if (observer.onCopy) resources.use(device.watchCopies(observer.onCopy.bind(observer)));
}

export function watchCalls(
  report: (call: HostCall) => void,
  nameOf: (opcode: number) => string,
): CallObserver {
  const starts = new Map<Port, number>();
  return {
    opened(port) {
      starts.set(port, performance.now());
    },
    closed(port) {
      const { index, opcode, lanes, stringBytes } = port;
      const span = { start: starts.get(port) as number, end: performance.now() };
      report({ opcode, name: nameOf(opcode), port: index, lanes: lanes.length, bytes: stringBytes, ...span });
    },
  };
}
