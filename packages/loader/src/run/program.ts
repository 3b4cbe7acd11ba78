/** An image that has been loaded on a device, before anything serves it. */

import type { Image } from "@gpu/codeobject";
import type { CheckedHeap, Heap, Kernel, LoadOptions, Module } from "../device/device.ts";
import { LoaderError } from "../errors.ts";
import type { OpenDevice } from "../observe/open-device.ts";
import { Resources } from "../resources.ts";
import { detectLibc, type LibcTraits } from "./dialect.ts";
import { buildInitArrays } from "./init-arrays.ts";
import { displayName } from "./kernel-names.ts";
import { words } from "./words.ts";

export interface Program {
  readonly device: OpenDevice;
  readonly image: Image;
  readonly libc: LibcTraits;
  readonly module: Module;
  /** Serves the program's `malloc`. */
  readonly heap: Heap;
  /** On a device that checks, host calls reach the heap through this. */
  readonly checkedHeap: CheckedHeap | undefined;
  /** Owns the module, the heap and all else that the program's kernels can touch. */
  readonly resources: Resources;
  readonly symbolizer: LoadOptions["symbolizer"];
  /** The device's `copyFallbacks` before the image was loaded. */
  readonly fallbacksAtStart: number;
}

const CLOCK_SYMBOL = "__llvm_libc_clock_freq";

export function loadProgram(device: OpenDevice, image: Image, options: LoadOptions): Program {
  const { stackSize, heapSize, symbolizer } = options;
  const fallbacksAtStart = device.copyFallbacks;
  using resources = new Resources();
  const module = resources.use(device.load(image, { stackSize, heapSize, symbolizer }));
  const heap = resources.use(device.createHeap(heapSize));
  const checkedHeap = module.checkHeap?.(heap);
  const libc = detectLibc(image);

  const { clockFrequency } = device.info;
  const clock = clockFrequency ? module.symbol(CLOCK_SYMBOL) : undefined;
  if (clock && clockFrequency) device.write(clock.address, words(clockFrequency));
  buildInitArrays(device, resources, module, image);
  return {
    device,
    image,
    libc: checkedHeap?.replacesMalloc ? { ...libc, malloc: "host" } : libc,
    checkedHeap,
    module,
    heap,
    symbolizer,
    fallbacksAtStart,
    resources: resources.move(),
  };
}

/** `symbol` is that of one of the image's kernels. */
export function findKernel({ module }: Program, symbol: string): Kernel {
  const kernel = module.kernel(symbol);
  if (kernel) return kernel;
  throw new LoaderError(
    "NO_KERNEL",
    `the image lists the kernel ${displayName(symbol)}, but the device cannot find it`,
  );
}
