/** Refuses a caller's mistakes before a back end sees them, so that all give the same error for the same one. */

import { CodeObjectError, type Image } from "@gpu/codeobject";
import { LoaderError } from "../errors.ts";
import { aFunction, aNumber, hasMethods, orNull, type Rules, refusal } from "../options.ts";
import type { Address, Kernel, LoadOptions, MemoryKind, Module } from "./device.ts";
import type { Place } from "./device-array.ts";

export const LOAD_RULES: Rules<LoadOptions> = {
  stackSize: orNull(aNumber("a whole number of bytes", (size) => Number.isSafeInteger(size) && size >= 0)),
  heapSize: orNull(aNumber("a number of bytes", (size) => size >= 0)),
  symbolizer: aFunction,
};

export function checkSize(size: number, least: 0 | 1): void {
  if (!Number.isSafeInteger(size) || size < least)
    throw refusal("a size", `a whole number of bytes from ${least} up`, size);
}

export function checkKind(kind: MemoryKind): void {
  if (kind !== "device" && kind !== "host") throw refusal("the kind of memory", '"device" or "host"', kind);
}

/** Where a copy of so many bytes starts. If the place has a size, they must fit in it. */
export function addressOf(place: Place, bytes: number): Address {
  const { address, size = bytes } = typeof place === "bigint" ? { address: place } : Object(place);
  if (!isAddress(address)) throw refusal("an address", "an allocation, or a 64-bit bigint", place);
  if (bytes > size) throw new LoaderError("BAD_ARGUMENT", `the allocation has ${size} bytes, not ${bytes}`);
  return address as Address;
}

export function isAddress(value: unknown): value is bigint {
  return typeof value === "bigint" && BigInt.asUintN(64, value) === value;
}

export function checkImage(image: Image): void {
  if (!hasMethods(image, "verify")) throw refusal("the image", "the result of readImage", image);
  parsing(() => {
    image.verify();
    return image.kernels;
  });
}

/** An image is parsed as its parts are first read. This runs such a `read`, and makes any damage `BAD_IMAGE`. */
export function parsing<T>(read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (!(cause instanceof CodeObjectError)) throw cause;
    const message = cause.code === "UNSUPPORTED" ? cause.message : `the image is damaged (${cause.message})`;
    throw new LoaderError("BAD_IMAGE", message, { cause });
  }
}

/** Keeps a driver from the handles of a module that has been unloaded, or whose device `assertOpen` finds closed. */
export function guardModule(module: Module, assertOpen: () => void): Module {
  let isLoaded = true;
  const assertUsable = () => {
    assertOpen();
    if (!isLoaded) throw new LoaderError("BAD_ARGUMENT", "the module has been unloaded");
  };
  const guardKernel = (kernel: Kernel): Kernel => ({
    name: kernel.name,
    waveSize: kernel.waveSize,
    maxThreadsPerBlock: kernel.maxThreadsPerBlock,
    resources: kernel.resources,
    launch(grid, args, hidden) {
      assertUsable();
      return kernel.launch(grid, args, hidden);
    },
  });
  return {
    symbol(name) {
      assertUsable();
      return module.symbol(name);
    },
    checkHeap: (heap) => module.checkHeap?.(heap),
    kernel(name) {
      assertUsable();
      const kernel = module.kernel(name);
      return kernel && guardKernel(kernel);
    },
    [Symbol.dispose]() {
      isLoaded = false;
      module[Symbol.dispose]();
    },
  };
}
