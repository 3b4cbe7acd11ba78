import { escapeText, type Image } from "@gpu/codeobject";
import type { Device, Grid, Kernel, Module } from "../device/device.ts";
import { ONE_THREAD } from "../device/grid.ts";
import { LoaderError } from "../errors.ts";
import type { Resources } from "../resources.ts";
import { FINI_KERNELS, INIT_KERNELS } from "./constructors.ts";
import { detectDialect } from "./dialect.ts";
import { placeMainArguments, type Text } from "./main-arguments.ts";
import { words } from "./words.ts";

export interface Step {
  readonly kernel: Kernel;
  readonly grid: Grid;
  /** Called just before the launch, since arguments can depend on the steps before. */
  args(): Uint8Array;
}

/** The kernels of one run, in order. All are found before the first starts, as that can wait for a running one. */
export interface Plan {
  readonly steps: readonly Step[];
  /** Collects the results once every step has finished, and returns the status. */
  finish(): number;
}

export interface Loaded {
  readonly device: Device;
  readonly resources: Resources;
  readonly image: Image;
  readonly module: Module;
}

const MOST_NAMES_LISTED = 8;
const noArguments = () => new Uint8Array(0);

/** Runs `main` on every thread of `grid`. */
export function planMain(loaded: Loaded, grid: Grid, argv: readonly Text[], envp: readonly Text[]): Plan {
  const { device, resources, image } = loaded;
  const dialect = detectDialect(image);
  if (!dialect) throw noMainError(image);

  const main = placeMainArguments(device, resources, argv, envp);
  const finish = () => Buffer.from(device.read(main.result, 4)).readInt32LE();
  const shared = [main.argc, main.argv, main.envp];
  const steps: Step[] = [
    { kernel: findKernel(loaded, "_begin"), grid: ONE_THREAD, args: () => words(...shared) },
    { kernel: findKernel(loaded, "_start"), grid, args: () => words(...shared, main.result) },
    {
      kernel: findKernel(loaded, "_end"),
      grid: ONE_THREAD,
      args: dialect.endTakesStatus ? () => device.read(main.result, 4) : noArguments,
    },
  ];
  return { steps: dialect.beginRunsConstructors ? steps : withConstructors(loaded, steps), finish };
}

export function findKernel({ image, module }: Pick<Loaded, "image" | "module">, name: string): Kernel {
  const kernel = module.kernel(name);
  if (kernel) return kernel;
  throw new LoaderError(
    "NO_KERNEL",
    `the image has no kernel ${escapeText(name)}; it has ${listKernels(image)}`,
  );
}

export function noMainError(image: Image): LoaderError {
  const problem = "the image has no main: it lacks the GPU libc's kernels _begin, _start and _end";
  return new LoaderError(
    "BAD_IMAGE",
    `${problem}. Link it with crt1.o, or use --kernel; it has ${listKernels(image)}`,
  );
}

/** The launches of whichever of the named kernels the image has. */
export function optionalSteps(loaded: Pick<Loaded, "image" | "module">, names: readonly string[]): Step[] {
  return loaded.image.kernels
    .filter(({ name }) => names.includes(name))
    .map(({ name }) => ({ kernel: findKernel(loaded, name), grid: ONE_THREAD, args: noArguments }));
}

export function withConstructors(loaded: Loaded, steps: readonly Step[]): Step[] {
  return [...optionalSteps(loaded, INIT_KERNELS), ...steps, ...optionalSteps(loaded, FINI_KERNELS)];
}

function listKernels({ kernels }: Image): string {
  const names = kernels.slice(0, MOST_NAMES_LISTED).map(({ name }) => escapeText(name));
  const more = kernels.length > names.length ? ` and ${kernels.length - names.length} more` : "";
  return names.length > 0 ? names.join(", ") + more : "no kernels";
}
