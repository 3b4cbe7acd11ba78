/** Plans a run of named kernels in place of `main`. */

import type { Allocation, Grid } from "../device/device.ts";
import { type Bytes, bytesOf, isBytes, must } from "../options.ts";
import { argumentPacker, type KernelArgument } from "./kernel-arguments.ts";
import { kernelSymbol } from "./kernel-names.ts";
import { type Plan, withConstructors } from "./plan.ts";
import { findKernel, type Program } from "./program.ts";

/** An argument for a kernel of a run. A `buffer` is copied to the device, and back once every kernel has finished. */
export type RunArgument = KernelArgument | { readonly buffer: Uint8Array };

export interface KernelCall {
  /** The kernel's symbol, or its C++ name with or without the signature. */
  readonly name: string;
  readonly args?: readonly (RunArgument | { readonly buffer: Bytes })[];
}

/** The arguments are checked against the kernel, once that is known. */
export const aKernelCall = must("a kernel's name, or { name, args }", (value) => {
  const { name, args = [] } = Object(value);
  return typeof value === "string" || (typeof name === "string" && Array.isArray(args));
});

/** Runs the named kernels between the image's constructors and destructors. */
export function planKernels(program: Program, grid: Grid, calls: readonly KernelCall[]): Plan {
  const { device, resources, image } = program;
  /** Kernels that are given the same buffer share one copy, so that one can read what another wrote. */
  const copies = new Map<Bytes, Allocation>();

  const upload = (buffer: Bytes): Allocation => {
    const allocation = resources.use(device.allocate(buffer.byteLength, "device"));
    device.write(allocation.address, buffer);
    copies.set(buffer, allocation);
    return allocation;
  };
  const resolve = (argument: KernelArgument | { readonly buffer: Bytes }): KernelArgument => {
    if (!isBuffer(argument)) return argument;
    return argument.buffer.byteLength === 0 ? null : (copies.get(argument.buffer) ?? upload(argument.buffer));
  };

  const steps = calls.map(({ name, args = [] }) => {
    const symbol = kernelSymbol(image, name);
    const kernel = findKernel(program, symbol);
    const packed = argumentPacker(image, symbol)(args.map(resolve), grid);
    return { kernel, grid: packed.grid, args: () => packed.bytes };
  });
  return {
    steps: withConstructors(program, steps),
    finish() {
      for (const [buffer, { address, size }] of copies)
        bytesOf(buffer, "a buffer").set(device.read(address, size));
      return 0;
    },
  };
}

/** A typed array has a `buffer` too, but stands for a struct. */
function isBuffer(argument: unknown): argument is { readonly buffer: Bytes } {
  return !isBytes(argument) && isBytes(Object(argument).buffer);
}
