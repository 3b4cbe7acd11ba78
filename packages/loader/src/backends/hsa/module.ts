/** An image that ROCr has loaded, and the limits that its launches must keep to. */
import { type AmdgpuImage, type AmdgpuKernel, escapeText } from "@gpu/codeobject";
import {
  dimensionsOf,
  type HiddenArguments,
  kernargsFor,
  maxStackBytes,
  stackBytesFor,
} from "@gpu/codeobject/launch";
import { type Executable, HsaError } from "@gpu/hsa-ffi";
import {
  addressAt,
  type Dim3,
  type Grid,
  type Kernel,
  type Launch,
  type LoadOptions,
  type Module,
  type Region,
} from "../../device/device.ts";
import { LoaderError } from "../../errors.ts";
import type { Context } from "./context.ts";
import { attempt, driverFailure } from "./errors.ts";
import { assertHeadroom } from "./headroom.ts";
import { Launcher } from "./launch.ts";

const MAX_WORK_ITEMS = 2 ** 32 - 1;

export class HsaModule implements Module {
  readonly #context: Context;
  readonly #image: AmdgpuImage;
  readonly #executable: Executable;
  readonly #launcher: Launcher;
  readonly #stackSize: number | undefined;
  readonly #unload: () => void;

  constructor(context: Context, image: AmdgpuImage, options: LoadOptions) {
    this.#context = context;
    this.#image = image;
    this.#stackSize = options.stackSize;
    this.#launcher = new Launcher(context);
    this.#executable = load(context, image);
    this.#unload = context.own({
      stop: () => this.#launcher[Symbol.dispose](),
      [Symbol.dispose]: () => this.#executable[Symbol.dispose](),
    });
  }

  symbol(name: string): Region | undefined {
    this.#assertLoaded();
    const variable = attempt("look up a symbol", () => this.#executable.variable(name));
    return variable && { address: addressAt(variable.address), size: variable.size };
  }

  /** All but the kernel's address comes from the image: the agent's wave size is only a default. */
  kernel(name: string): Kernel | undefined {
    this.#assertLoaded();
    const kernel = this.#image.kernels.find((candidate) => candidate.name === name);
    const symbol = kernel && attempt("look up a kernel", () => this.#executable.kernel(kernel.symbol));
    if (!kernel || !symbol) return undefined;
    return {
      name,
      waveSize: kernel.waveSize,
      maxThreadsPerBlock: kernel.maxThreadsPerBlock,
      resources: {
        registers: kernel.vgprCount,
        sharedBytes: kernel.groupSegmentSize,
        stackBytes: kernel.privateSegmentSize,
      },
      launch: (grid, args, hidden) => this.#launch(kernel, symbol.kernelObject, grid, args, hidden),
    };
  }

  [Symbol.dispose](): void {
    this.#unload();
  }

  #launch(
    kernel: AmdgpuKernel,
    kernelObject: bigint,
    grid: Grid,
    args: Uint8Array,
    hidden?: HiddenArguments,
  ): Launch {
    this.#assertLoaded();
    this.#context.assertUsable();
    return this.#launcher.launch({
      name: escapeText(kernel.name),
      kernelObject,
      kernargs: kernargsFor(kernel, grid, args.subarray(0, kernel.explicitArgumentBytes), hidden),
      dimensions: dimensionsOf(grid),
      workgroupSize: grid.threads,
      gridSize: workItemsOf(grid),
      privateSegmentSize: this.#stackFor(kernel),
      groupSegmentSize: this.#ldsFor(kernel, grid),
    });
  }

  #ldsFor(kernel: AmdgpuKernel, { sharedBytes = 0 }: Grid): number {
    const size = kernel.groupSegmentSize + sharedBytes;
    const limit = this.#context.pools.ldsSize;
    if (size <= limit) return size;
    throw new LoaderError(
      "BAD_GRID",
      `${escapeText(kernel.name)} would have ${size} bytes of LDS for each block, but the GPU allows ${limit}`,
    );
  }

  /** The metadata says whether the stack is dynamic. ROCr 5.2's own answer is always no. */
  #stackFor(kernel: AmdgpuKernel): number {
    const size = stackBytesFor(kernel, this.#stackSize);
    const limit = maxStackBytes(kernel.waveSize);
    if (size <= limit) return size;
    throw new LoaderError(
      "BAD_ARGUMENT",
      `${escapeText(kernel.name)} would have ${size} bytes of stack for each thread, but the GPU allows ${limit}`,
    );
  }

  #assertLoaded(): void {
    if (this.#executable.disposed) throw new LoaderError("BAD_ARGUMENT", "the module has been unloaded");
  }
}

function workItemsOf({ blocks, threads }: Grid): Dim3 {
  const items: Dim3 = [blocks[0] * threads[0], blocks[1] * threads[1], blocks[2] * threads[2]];
  if (items.every((count) => count <= MAX_WORK_ITEMS)) return items;
  throw new LoaderError(
    "BAD_GRID",
    `the grid has ${items.join(" x ")} threads, but an AMD GPU allows ${MAX_WORK_ITEMS} along each axis`,
  );
}

function load({ runtime, gpu, queues }: Context, image: AmdgpuImage): Executable {
  const ends = image.elf.segments.map(({ address, memorySize }) => Number(address) + memorySize);
  try {
    assertHeadroom(gpu, queues, Math.max(0, ...ends), "load the image");
    return runtime.load(gpu, image.bytes);
  } catch (error) {
    if (!(error instanceof HsaError)) throw error;
    const reason = whyRefused(error, image, gpu.name);
    throw reason
      ? new LoaderError("BAD_IMAGE", reason, { cause: error })
      : driverFailure("load the image", error);
  }
}

/** The runtime cannot be asked which versions and targets it knows. Its refusal is the only sign. */
function whyRefused(error: HsaError, image: AmdgpuImage, processor: string): string | undefined {
  switch (error.code) {
    case "HSA_STATUS_ERROR_INVALID_CODE_OBJECT": {
      const version = image.codeObjectVersion;
      if (version <= 4) return `the HSA runtime refuses the image: ${error.message}`;
      const retarget = image.targetId.processor === processor ? "" : ` and -mcpu=${processor}`;
      return (
        `the image is a version ${version} code object, and the installed HSA runtime is too old to load it. ` +
        `Rebuild it with -mcode-object-version=${version - 1}${retarget}, or install a newer ROCm`
      );
    }
    case "HSA_STATUS_ERROR_INVALID_ISA_NAME":
      return (
        `the installed HSA runtime is too old to know the target ${image.target}. ` +
        `Rebuild the image with -mcpu=${processor}, or install a newer ROCm`
      );
    case "HSA_STATUS_ERROR_VARIABLE_UNDEFINED":
      return "the image uses a symbol that it does not define; link it with -Wl,--no-undefined to see which";
    default:
      return undefined;
  }
}
