/** Copies the arrays among a launch's arguments to the device, and back. */

import type { Allocation, Region } from "../device/device.ts";
import type { OpenDevice } from "../observe/open-device.ts";
import { type Bytes, bytesOf } from "../options.ts";

/**
 * A pointer to a copy of the caller's array. `in` is copied to the device, `out` is copied back once the kernel has
 * returned, and `inOut` is both. A kernel should write all of an `out`, since its copy starts with unspecified contents.
 */
export type ArrayArgument = { readonly in: Bytes } | { readonly out: Bytes } | { readonly inOut: Bytes };

/** `buffer` is the older name of `inOut`. */
const DIRECTIONS = {
  in: { isRead: true, isWritten: false },
  out: { isRead: false, isWritten: true },
  inOut: { isRead: true, isWritten: true },
  buffer: { isRead: true, isWritten: true },
} as const;

export type Direction = keyof typeof DIRECTIONS;

export const isDirection = (name: string): name is Direction => Object.hasOwn(DIRECTIONS, name);

interface Copy {
  readonly allocation: Allocation;
  isRead: boolean;
  isWritten: boolean;
}

/** An array that is passed twice has one copy, so that one kernel can read what another wrote. Disposing frees them. */
export class ArrayCopies implements Disposable {
  readonly #device: OpenDevice;
  readonly #copies = new Map<Bytes, Copy>();

  constructor(device: OpenDevice) {
    this.#device = device;
  }

  /** An empty array is passed as a null pointer. */
  add(array: Bytes, direction: Direction): Region | null {
    if (array.byteLength === 0) return null;
    const { isRead, isWritten } = DIRECTIONS[direction];
    const copy = this.#copies.get(array) ?? {
      allocation: this.#device.allocate(array.byteLength, "device"),
      isRead: false,
      isWritten: false,
    };
    this.#copies.set(array, copy);
    if (isRead && !copy.isRead) this.#device.write(copy.allocation, array);
    copy.isRead ||= isRead;
    copy.isWritten ||= isWritten;
    return copy.allocation;
  }

  /** Ends a plan: copies back what kernels may have written, and gives the status 0. */
  readonly finish = (): number => {
    for (const [array, { allocation, isWritten }] of this.#copies) {
      if (isWritten) this.#device.read(allocation, bytesOf(array, "an array"));
    }
    return 0;
  };

  [Symbol.dispose](): void {
    for (const { allocation } of this.#copies.values()) allocation[Symbol.dispose]();
  }
}
