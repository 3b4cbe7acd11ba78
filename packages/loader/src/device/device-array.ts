/** Typed arrays that stay on a device between launches. */

import { types } from "node:util";
import type { Address, Allocation, Region } from "./device.ts";

/** Any of JavaScript's typed arrays, such as a `Float32Array`. */
export interface TypedArray extends ArrayBufferView {
  readonly length: number;
  readonly BYTES_PER_ELEMENT: number;
}

/** The class of a typed array, such as `Float32Array` itself. */
export interface TypedArrayClass<Elements extends TypedArray> {
  new (length: number): Elements;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

/** An allocation that knows its element type. Pass it to a kernel as a pointer, and dispose of it to free it. */
export interface DeviceArray<Elements extends TypedArray> extends Allocation {
  /** How many elements it has. `size` counts bytes. */
  readonly length: number;
  /** Copies every element from the device. */
  read(): Elements;
  /** Overwrites its first elements. */
  write(elements: Elements): void;
}

export const isTypedArray = (value: unknown): value is TypedArray => types.isTypedArray(value);

export const isTypedArrayClass = (value: unknown): value is TypedArrayClass<TypedArray> =>
  typeof value === "function" && "BYTES_PER_ELEMENT" in value;

/** The built-in class of an array, whatever subclass or realm it is from. A `Buffer` is a `Uint8Array`. */
export function classOf<Elements extends TypedArray>(array: Elements): TypedArrayClass<Elements> {
  return Object(globalThis)[Object(array)[Symbol.toStringTag]];
}

/** Anything that says where device memory starts: an address, or an allocation, which also says where it ends. */
export type Place = Address | Region;
