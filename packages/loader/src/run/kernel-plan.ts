import type { Allocation, Grid } from "../device/device.ts";
import { argumentPacker, type KernelArgument } from "./kernel-arguments.ts";
import { findKernel, type Loaded, type Plan, withConstructors } from "./plan.ts";

/** An argument for a kernel of a run. A `buffer` is copied to the device, and back once every kernel has finished. */
export type RunArgument = KernelArgument | { readonly buffer: Uint8Array };

export interface KernelCall {
  readonly name: string;
  readonly args?: readonly RunArgument[];
}

/** Runs the named kernels in place of `main`, between the image's constructors and destructors. */
export function planKernels(loaded: Loaded, grid: Grid, calls: readonly (string | KernelCall)[]): Plan {
  const { device, resources, image } = loaded;
  /** Kernels that are given the same buffer share one copy, so that one can read what another wrote. */
  const copies = new Map<Uint8Array, Allocation>();

  const upload = (buffer: Uint8Array): Allocation => {
    const allocation = resources.use(device.allocate(buffer.length, "device"));
    device.write(allocation.address, buffer);
    copies.set(buffer, allocation);
    return allocation;
  };
  const resolve = (argument: RunArgument): KernelArgument => {
    if (!isBuffer(argument)) return argument;
    return argument.buffer.length === 0 ? null : (copies.get(argument.buffer) ?? upload(argument.buffer));
  };

  const steps = calls.map((call) => {
    const { name, args = [] }: KernelCall = typeof call === "string" ? { name: call } : call;
    const kernel = findKernel(loaded, name);
    const packed = argumentPacker(image, name)(args.map(resolve), grid);
    return { kernel, grid: packed.grid, args: () => packed.bytes };
  });
  return {
    steps: withConstructors(loaded, steps),
    finish() {
      for (const [buffer, { address }] of copies) buffer.set(device.read(address, buffer.length));
      return 0;
    },
  };
}

function isBuffer(argument: RunArgument): argument is { readonly buffer: Uint8Array } {
  return (argument as { buffer?: unknown } | null)?.buffer instanceof Uint8Array;
}
