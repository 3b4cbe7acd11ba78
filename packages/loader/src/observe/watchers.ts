import type { Image } from "@gpu/codeobject";
import type { CallObserver, Port } from "@gpu/rpc";
import type { Heap } from "../device/device.ts";
import type { Resources } from "../resources.ts";
import { detectClient, detectDialect } from "../run/dialect.ts";
import type { HostCall, RunObserver, RunSummary } from "./events.ts";
import type { WatchedDevice } from "./watched-device.ts";

const SLAB_BYTES = 2 * 1024 * 1024;

export function watchDevice(device: WatchedDevice, resources: Resources, observer: RunObserver): void {
  if (observer.onMemory) resources.use(device.memory.subscribe(observer.onMemory.bind(observer)));
  device.onCopy = observer.onCopy?.bind(observer);
  resources.defer(() => {
    device.onCopy = undefined;
  });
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

/** The heap's live blocks, where those are the program's own and not the pieces of another allocator. */
export function unfreedBlocks(image: Image, heap: Heap): RunSummary["unfreed"] {
  const blocks = [...heap.blocks()];
  const eachMallocIsACall =
    detectClient(image)?.indirect ||
    blocks.some(({ size }) => size % SLAB_BYTES !== 0) ||
    (image.vendor === "amd" && detectDialect(image)?.release.startsWith("20."));
  if (eachMallocIsACall) return blocks;
  return {
    hiddenBy:
      image.vendor === "nvidia"
        ? "from LLVM 20, malloc on NVIDIA uses CUDA's own heap"
        : "from LLVM 21, malloc on AMDGPU carves blocks from 2 MiB slabs on the device",
  };
}
