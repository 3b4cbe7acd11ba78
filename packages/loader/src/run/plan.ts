/** Decides which kernels a run launches, on which grids and with which arguments. */

import type { Image } from "@gpu/codeobject";
import type { Grid, Kernel } from "../device/device.ts";
import { ONE_THREAD, wavesOf } from "../device/grid.ts";
import { LoaderError } from "../errors.ts";
import { listKernels } from "./kernel-names.ts";
import { placeMainArguments, type Text } from "./main-arguments.ts";
import { findKernel, type Program } from "./program.ts";
import { words } from "./words.ts";

export interface Step {
  readonly kernel: Kernel;
  readonly grid: Grid;
  /** This is called just before the launch, since arguments can depend on the steps before. */
  args(): Uint8Array;
}

/** Kernels to launch in order. All are looked up before the first starts, since a look-up can wait for a running one. */
export interface Plan {
  readonly steps: readonly Step[];
  /** Collects the results once every step has finished, and returns the status. The default is 0. */
  finish?(): number;
  /** The default is that of the steps. */
  readonly width?: Width;
}

/** The most waves, and the most lanes in a wave, that any launch of a session has. */
export interface Width {
  readonly waves: number;
  readonly lanes: number;
}

/** These kernels run constructors and destructors where `_begin` does not. Each vendor's compiler has its own names. */
const INIT_KERNELS = ["amdgcn.device.init", "nvptx$device$init"];
const FINI_KERNELS = ["amdgcn.device.fini", "nvptx$device$fini"];

const noArguments = () => new Uint8Array(0);

/** Runs `main` on every thread of `grid`. */
export function planMain(program: Program, grid: Grid, argv: readonly Text[], envp: readonly Text[]): Plan {
  const { device, resources, image } = program;
  const { dialect } = program.libc;
  if (!dialect) throw noMainError(image);

  const main = placeMainArguments(device, resources, argv, envp);
  const finish = () => Buffer.from(device.read(main.result, 4)).readInt32LE();
  const shared = [main.argc, main.argv, main.envp];
  const steps: Step[] = [
    { kernel: findKernel(program, "_begin"), grid: ONE_THREAD, args: () => words(...shared) },
    { kernel: findKernel(program, "_start"), grid, args: () => words(...shared, main.result) },
    {
      kernel: findKernel(program, "_end"),
      grid: ONE_THREAD,
      args: dialect.endTakesStatus ? () => device.read(main.result, 4) : noArguments,
    },
  ];
  return { steps: dialect.beginRunsConstructors ? steps : withConstructors(program, steps), finish };
}

export function planConstructors(program: Program): Plan {
  return { steps: stepsAmong(program, INIT_KERNELS) };
}

export function planDestructors(program: Program): Plan {
  return { steps: stepsAmong(program, FINI_KERNELS) };
}

export function withConstructors(program: Program, steps: readonly Step[]): Step[] {
  return [...planConstructors(program).steps, ...steps, ...planDestructors(program).steps];
}

export function widthOf({ steps, width }: Plan): Width {
  return (
    width ?? {
      waves: Math.max(...steps.map(({ kernel, grid }) => wavesOf(grid, kernel))),
      lanes: Math.max(...steps.map(({ kernel }) => kernel.waveSize)),
    }
  );
}

export function noMainError(image: Image): LoaderError {
  const problem = "the image has no main: it lacks the GPU libc's kernels _begin, _start and _end";
  const remedy = "Choose a kernel with `kernels`, or link a GPU libc program with crt1.o";
  return new LoaderError("BAD_IMAGE", `${problem}. ${remedy}; it has ${listKernels(image)}`);
}

/** Plans a launch of each of `names` that the image has. */
function stepsAmong(program: Program, names: readonly string[]): Step[] {
  return program.image.kernels
    .filter(({ name }) => names.includes(name))
    .map(({ name }) => ({ kernel: findKernel(program, name), grid: ONE_THREAD, args: noArguments }));
}
