/** Plans a run of named kernels in place of `main`. */

import type { Grid } from "../device/device.ts";
import { type Bytes, must } from "../options.ts";
import { ArrayCopies } from "./array-arguments.ts";
import { argumentPacker, type KernelArgument } from "./kernel-arguments.ts";
import { kernelSymbol } from "./kernel-names.ts";
import { type Plan, withConstructors } from "./plan.ts";
import { findKernel, type Program } from "./program.ts";

/** An argument for a kernel of a run. `{ buffer }` is the older spelling of `{ inOut }`. */
export type RunArgument = KernelArgument | { readonly buffer: Uint8Array };

/** A kernel that a run launches. Arrays are copied back once every kernel of the run has returned. */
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
  const copies = resources.use(new ArrayCopies(device));
  const steps = calls.map(({ name, args = [] }) => {
    const symbol = kernelSymbol(image, name);
    const kernel = findKernel(program, symbol);
    const packed = argumentPacker(image, symbol)(args, grid, () => copies);
    return { kernel, grid: packed.grid, args: () => packed.bytes };
  });
  return { steps: withConstructors(program, steps), finish: copies.finish };
}
